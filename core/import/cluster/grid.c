#include "core/import/cluster/grid.h"

#include <string.h>

#include "core/base/text.h"
#include "core/parse/csv_row.h"

/* Far more than a real row has. They bound the time that a damaged file can take. */
enum { MOST_LINES_IN_A_ROW = 100, MOST_BLANK_LINES = 10, MOST_COLUMNS = 256 };

struct Grid {
    const SavedFormat *format;
    char *delimiter; /* NULL for spaces */
    bool has_quotes; /* a spreadsheet may have saved it */
    char padding;    /* that one put after each line, having taken the whole line for a cell or a few; or 0 */
    GPtrArray *headings, *cells;
    GStringChunk *strings, *scratch; /* of the headings, and of the cells */
};

void grid_free(Grid *grid)
{
    g_free(grid->delimiter);
    g_ptr_array_unref(grid->headings);
    g_ptr_array_unref(grid->cells);
    g_string_chunk_free(grid->strings);
    g_string_chunk_free(grid->scratch);
    g_free(grid);
}

const SavedFormat *grid_format(const Grid *grid)
{
    return grid->format;
}

/* A spreadsheet that did not know the delimiter pads or quotes whole lines. The caller frees the result. */
static char *unwrap(Grid *grid, const char *text, size_t length)
{
    while (grid->padding && length > 0 && text[length - 1] == grid->padding)
        length--;
    if (*text == '"' && csv_row_split(text, length, ',', grid->cells, grid->scratch) && grid->cells->len == 1)
        return g_strdup(grid->cells->pdata[0]);
    return g_strndup(text, length);
}

/* Slurm quotes nothing, so a quote may also be part of a name. */
static void split(Grid *grid, const char *text)
{
    g_string_chunk_clear(grid->scratch);
    size_t length = strlen(text);
    if (grid->has_quotes && strchr(text, '"') &&
        csv_row_split(text, length, *grid->delimiter, grid->cells, grid->scratch))
        return;
    g_autofree char *line = unwrap(grid, text, length);
    text = line;
    g_ptr_array_set_size(grid->cells, 0);
    g_auto(GStrv) cells =
        grid->delimiter ? g_strsplit(text, grid->delimiter, -1) : g_strsplit_set(text, " \t", -1);
    for (char **cell = cells; *cell; cell++)
        if (grid->delimiter || **cell)
            g_ptr_array_add(grid->cells, g_string_chunk_insert(grid->scratch, *cell));
}

static bool has_heading(const Grid *grid, const char *names)
{
    for (guint i = 0; i < grid->headings->len; i++)
        if (record_name_is(grid->headings->pdata[i], names))
            return true;
    return false;
}

/* The first spelling of each in `list` that the header lacks; NULL if it has all. The caller frees it. */
static char *absent(const Grid *grid, const char *list)
{
    GString *found = g_string_new(NULL);
    g_auto(GStrv) items = text_split_list(list);
    for (char **names = items; *names; names++)
        if (!has_heading(grid, *names))
            g_string_append_printf(found, "%s%.*s", found->len ? ", " : "", (int)strcspn(*names, "|"),
                                   *names);
    return g_string_free(found, found->len == 0);
}

static bool is_in_heading(char c)
{
    return g_ascii_isalnum(c) || (c && strchr(" _\"()", c));
}

/* What stands between the first two headings. The caller frees it. */
static char *find_delimiter(const char *line)
{
    while (is_in_heading(*line))
        line++;
    size_t length = 0;
    while (line[length] && !is_in_heading(line[length]))
        length++;
    /* A spreadsheet's empty columns repeat its delimiter. */
    return length ? g_strndup(line, strchr(",;\t", *line) ? 1 : length) : NULL;
}

static const SavedFormat *find_format(const Grid *grid)
{
    for (const SavedFormat *format = SAVED_FORMATS; format->kind; format++) {
        if (format->shape != SHAPE_TABLE && format->shape != SHAPE_WORDS)
            continue;
        g_autofree char *lacking = absent(grid, format->marks);
        if (!lacking && !(format->unless && has_heading(grid, format->unless)))
            return format;
    }
    return NULL;
}

/* The command above its output may list the header's names, with the same delimiter. */
static bool is_command(const char *line)
{
    return saved_line_is_noise(line) || strstr(line, " -");
}

Grid *grid_recognise(const char *line, bool padded)
{
    if (is_command(line) || strchr(line, '='))
        return NULL;
    g_autoptr(Grid) grid = g_new(Grid, 1);
    *grid = (Grid){.delimiter = padded ? NULL : find_delimiter(line),
                   .headings = g_ptr_array_new(),
                   .cells = g_ptr_array_new(),
                   .strings = g_string_chunk_new(256),
                   .scratch = g_string_chunk_new(4096)};
    if (!padded && !grid->delimiter)
        return NULL;
    grid->has_quotes =
        !padded && !grid->delimiter[1] && (strchr(",;\t", *grid->delimiter) || strchr(line, '"'));
    char last = line[strlen(line) - 1];
    if (!padded && !grid->has_quotes && strchr(",;\t", last) && !strchr(grid->delimiter, last))
        grid->padding = last;
    split(grid, line);
    if (grid->cells->len < 2 || grid->cells->len > MOST_COLUMNS)
        return NULL;
    for (guint i = 0; i < grid->cells->len; i++)
        g_ptr_array_add(grid->headings,
                        g_strstrip(g_string_chunk_insert(grid->strings, grid->cells->pdata[i])));
    grid->format = find_format(grid);
    return grid->format ? g_steal_pointer(&grid) : NULL;
}

static bool is_free_text(const Grid *grid, guint column)
{
    return grid->format->free_text && column < grid->headings->len &&
           record_name_is(grid->headings->pdata[column], grid->format->free_text);
}

static bool repeats_header(const Grid *grid)
{
    for (guint i = 0; i < grid->headings->len; i++)
        if (i == grid->cells->len || g_ascii_strcasecmp(grid->cells->pdata[i], grid->headings->pdata[i]) != 0)
            return false;
    return true;
}

static bool has_reached_free_text(const Grid *grid, guint cells)
{
    for (guint column = 0; column < cells; column++)
        if (is_free_text(grid, column))
            return true;
    return false;
}

/* Free text in the last column leaves the row whole, so only the look of the lines after it can tell. */
static bool is_more_of_last_cell(Grid *grid, const SavedFile *file, guint next)
{
    guint end = MIN(file->lines->len, next + MOST_BLANK_LINES);
    while (next < end && saved_line_is_noise(saved_file_line(file, next)))
        next++;
    /* Without its line end, the last line is more likely a row that was cut. */
    if (next == end || (next + 1 == file->lines->len && !file->ends_its_line))
        return false;
    split(grid, saved_file_line(file, next));
    return 2 * grid->cells->len <= grid->headings->len;
}

/* Whether the line at `next` goes on with free text of the row that `text` begins. */
static bool continues(Grid *grid, const SavedFile *file, const char *text, guint next)
{
    guint width = grid->headings->len;
    split(grid, text);
    guint have = grid->cells->len;
    if (have >= width)
        return is_free_text(grid, width - 1) && is_more_of_last_cell(grid, file, next);
    if (next == file->lines->len || !has_reached_free_text(grid, have))
        return false;
    split(grid, saved_file_line(file, next));
    return grid->cells->len < width || have == 1;
}

/* Leaves the row that starts at `*index` in the cells, and moves past it. */
static void take_row(Grid *grid, const SavedFile *file, guint *index)
{
    guint first = *index;
    g_autoptr(GString) text = g_string_new(saved_file_line(file, (*index)++));
    while (grid->format->free_text && *index - first < MOST_LINES_IN_A_ROW && text->len < G_MAXUINT16 &&
           continues(grid, file, text->str, *index))
        g_string_append(g_string_append_c(text, '\n'), saved_file_line(file, (*index)++));
    split(grid, text->str);
}

/* Reads the cells, with those that are too many as part of the column `wide`. */
static bool read_cells(const Grid *grid, SavedFile *file, guint wide)
{
    guint width = grid->headings->len, surplus = grid->cells->len - width;
    g_autoptr(GString) value = g_string_new(NULL);
    g_array_set_size(file->record.fields, 0);
    for (guint column = 0, cell = 0; column < width; column++) {
        g_string_assign(value, grid->cells->pdata[cell++]);
        for (guint i = 0; column == wide && i < surplus; i++)
            g_string_append(g_string_append(value, grid->delimiter), grid->cells->pdata[cell++]);
        saved_file_add_field(file, grid->headings->pdata[column], value->str, value->len);
    }
    return saved_file_read_record(file);
}

/* Free text that holds the delimiter is found by trying each such column, in the format's order. */
static bool read_surplus(const Grid *grid, SavedFile *file)
{
    g_auto(GStrv) names = g_strsplit(grid->format->free_text ? grid->format->free_text : "", "|", -1);
    for (char **name = names; *name; name++)
        for (guint column = 0; column < grid->headings->len; column++)
            if (record_name_is(grid->headings->pdata[column], *name) && read_cells(grid, file, column))
                return true;
    return false;
}

static bool read_row(Grid *grid, SavedFile *file, bool is_last, GError **error)
{
    guint width = grid->headings->len;
    gint64 line = file->record.line;
    /* Between spaces an empty cell cannot be seen, and only sprio's last, TRES, is ever empty. */
    if (!grid->delimiter && grid->cells->len + 1 == width &&
        record_name_is(grid->headings->pdata[width - 1], "TRES"))
        g_ptr_array_add(grid->cells, "");
    guint count = grid->cells->len;
    if (count == width)
        return read_cells(grid, file, 0) || saved_file_reject(file, line, file->record.fault, error);
    if (count > width && grid->delimiter && read_surplus(grid, file))
        return true;
    g_autofree char *cause = g_strdup_printf("it has %u fields where the header has %u", count, width);
    if (count < width && is_last && !file->ends_its_line)
        return saved_file_refuse(file, line, error, "%s, so the file is cut short", cause);
    return saved_file_reject(file, line, cause, error);
}

/* Sorting in a spreadsheet can move the header down, and the rows above it must not pass for a title. */
static bool is_row(Grid *grid, const char *line)
{
    split(grid, line);
    guint filled = 0;
    for (guint i = 0; i < grid->cells->len; i++)
        filled += *g_strstrip(grid->cells->pdata[i]) != '\0';
    return grid->delimiter && grid->cells->len >= grid->headings->len && filled > 2 && !is_command(line);
}

static bool check_header(Grid *grid, SavedFile *file, guint header, GError **error)
{
    for (guint i = 0; i < header; i++)
        if (is_row(grid, saved_file_line(file, i)))
            return saved_file_refuse(file, i + 1, error, "this row stands above the header");
    if (!grid->delimiter && grid->format->shape != SHAPE_WORDS)
        return saved_file_refuse(file, header + 1, error,
                                 "its columns have no delimiter, and Slurm cuts names to make them fit");
    g_autofree char *needed = absent(grid, grid->format->needs), *wanted = absent(grid, grid->format->wants);
    if (needed)
        return saved_file_refuse(file, header + 1, error, "the header lacks %s", needed);
    if (wanted)
        saved_file_note(file, "it lacks the columns %s. To have them, save it with: %s", wanted,
                        saved_format_command(grid->format));
    return true;
}

/* With -M, squeue and sshare name the cluster above its rows. */
static const char *titled_cluster(const char *line)
{
    return strncmp(line, "CLUSTER: ", strlen("CLUSTER: ")) == 0 ? line + strlen("CLUSTER: ") : NULL;
}

bool grid_read(Grid *grid, SavedFile *file, guint header, GError **error)
{
    if (!check_header(grid, file, header, error))
        return false;
    if (header > 0)
        file->cluster = titled_cluster(saved_file_line(file, header - 1));
    file->record.is_padded = !grid->delimiter;
    for (guint index = header + 1; index < file->lines->len;) {
        const char *line = saved_file_line(file, index);
        if (file->cluster && titled_cluster(line))
            return saved_file_refuse(file, index + 1, error,
                                     "a second cluster starts here; import each alone");
        split(grid, line);
        bool is_whole =
            grid->delimiter && grid->cells->len >= grid->headings->len && line[strspn(line, " \t|,;\"-")];
        if (repeats_header(grid) || (!is_whole && saved_line_is_noise(line))) {
            index++;
            continue;
        }
        file->record.line = index + 1;
        take_row(grid, file, &index);
        bool is_last = index == file->lines->len;
        file->record.may_be_cut = is_last && !file->ends_its_line && grid->format->guards_its_end;
        if (!read_row(grid, file, is_last, error))
            return false;
    }
    return true;
}
