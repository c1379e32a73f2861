/*
 * BeeGFS 7's `beegfs-ctl --getquota`, as a table or with --csv, and BeeGFS 8's `beegfs quota list-usage`.
 * Both have hard limits only, and a row for each storage pool.
 */
#include <string.h>

#include "core/import/storage/figures.h"
#include "core/import/storage/formats.h"
#include "core/import/storage/lines.h"

static bool add(const Line *line, Owners owners, const char *name, const char *pool,
                const QuotaCells cells[MEASURES], GError **error)
{
    Report *report = line->report;
    Entry entry = entry_at(line->number);
    entry.owner.share = pool;
    if (!figure_read_quotas(report->hints, cells, COUNT_UNIT, &entry, error) ||
        !hints_name_owner(report->hints, owners, name, &entry.owner, error))
        return false;
    if (entry.amounts[MEASURE_FILES].used > 0)
        report_warn(report, "its files are BeeGFS's chunk files, of which a striped file has several");
    report_add(report, &entry);
    return true;
}

typedef struct {
    const char *separator; /* NULL before the first header */
    const char *pool;
} Version7;

static bool read_row_7(const Line *line, const Version7 *layout, GError **error)
{
    enum { NAME, ID, SIZE, SIZE_LIMIT, FILES, FILE_LIMIT, WIDTH };
    g_auto(GStrv) cells = g_strsplit(line->text->str, layout->separator, -1);
    const char *kept[WIDTH + 1];
    guint count = 0;
    for (guint i = 0; cells[i] && count <= WIDTH; i++)
        if (i == 0 || *cells[i] || *layout->separator == ',')
            kept[count++] = g_strstrip(cells[i]);
    if (count != WIDTH)
        return fail(error, ERROR_INPUT, "it does not have the columns of the header");
    QuotaCells quotas[] = {{.used = kept[SIZE], .hard = kept[SIZE_LIMIT]},
                           {.used = kept[FILES], .hard = kept[FILE_LIMIT]}};
    return add(line, OWNERS_UNKNOWN, kept[*kept[NAME] ? NAME : ID], layout->pool, quotas, error);
}

static bool read_line_7(Line *line, void *state, GError **error)
{
    Version7 *layout = state;
    const char *text = line->text->str;
    if (g_str_has_prefix(text, "Quota information for storage pool"))
        layout->pool = report_name(line->report, text);
    else if (g_str_has_prefix(text, "name,id,"))
        layout->separator = ",";
    else if (g_str_has_prefix(text, "user/group") ||
             (g_str_has_prefix(text, "name") && g_str_has_suffix(text, "hard")))
        layout->separator = "|";
    /* Rules, and the box around a notice of the licence, begin and end alike. */
    else if (!strchr("-|", *text) || text[line->text->len - 1] != *text)
        return layout->separator ? read_row_7(line, layout, error) : line_pass_over(line, error);
    return true;
}

static bool read_beegfs_7(Report *report, GError **error)
{
    return lines_read(report, read_line_7, &(Version7){0}, error);
}

/* `used/limit`, or from list-limits the limit alone. It cuts `cell` in two. */
static QuotaCells split_usage(char *cell)
{
    char *slash = strchr(cell, '/');
    if (slash)
        *slash = '\0';
    return slash ? (QuotaCells){.used = cell, .hard = slash + 1} : (QuotaCells){.hard = cell};
}

static bool read_line_8(Line *line, void *state, GError **error)
{
    /* Counted from the end, since a name may have spaces, and early releases print none. */
    enum { INODE = 1, SPACE, POOL, TYPE, ID };
    static const char *const NOTICES[] = {"INFO", "Quota usage information", NULL};
    bool *has_header = state;
    guint count = line->words->len;
    bool is_header = count >= ID && g_ascii_strcasecmp(line_word(line, count - TYPE), "type") == 0;
    *has_header |= is_header;
    if (is_header || line_begins(line, NOTICES))
        return true;
    if (!*has_header)
        return line_pass_over(line, error);
    Owners owners = count >= ID ? owners_named(line_word(line, count - TYPE)) : OWNERS_UNKNOWN;
    if (!owners)
        return fail(error, ERROR_INPUT, "it does not have the columns of the header");
    g_autofree char *name =
        g_strndup(line->text->str, (size_t)(line_from_word(line, count - ID) - line->text->str));
    bool is_named = *g_strchomp(name) && strcmp(name, "-") != 0 && strcmp(name, "?") != 0;
    QuotaCells cells[] = {split_usage(line->words->pdata[count - SPACE]),
                          split_usage(line->words->pdata[count - INODE])};
    return add(line, owners, is_named ? name : line_word(line, count - ID), line_word(line, count - POOL),
               cells, error);
}

static bool read_beegfs_8(Report *report, GError **error)
{
    return lines_read(report, read_line_8, &(bool){false}, error);
}

const StorageFormat BEEGFS_7_FORMAT = {
    .signature = "^\\h*name(,id,size,hard,files,hard|\\h*\\|\\h*id\\h*\\|\\|)",
    .read = read_beegfs_7,
};

const StorageFormat BEEGFS_8_FORMAT = {
    .signature = "^\\h*(name\\h+)?id\\h+type\\h+pool\\h+space\\h+inode\\h*$",
    .read = read_beegfs_8,
};
