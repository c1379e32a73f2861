#include "core/import/sacct/header.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/text.h"
#include "core/import/sacct/record.h"

enum {
    SAMPLE_LINES = 50,     /* a title is shorter than this, and so many rows show a delimiter */
    HEADER_COLUMNS = 3,    /* fewer known names than this may be a title's words */
    LONGEST_HEADER = 8192, /* sacct -o ALL has about 2 kB */
    MOST_DELIMITERS = 24,
};

/* What Open XDMoD's shredder asks sacct for, since and before December 2021. */
#define XDMOD_HEAD "JobID,JobIDRaw,Cluster,Partition,"
#define XDMOD_TAIL                                                                                           \
    "Account,Group,GID,User,UID,Submit,Eligible,Start,End,Elapsed,ExitCode,State,NNodes,NCPUS,ReqCPUS,"      \
    "ReqMem,ReqTRES,AllocTRES,Timelimit,NodeList,JobName"
static const char *const XDMOD_FORMS[] = {XDMOD_HEAD "QOS," XDMOD_TAIL, XDMOD_HEAD XDMOD_TAIL};

static void add_candidate(GPtrArray *candidates, const char *text, size_t length)
{
    g_autofree char *candidate = g_strndup(text, length);
    if (length && candidates->len < MOST_DELIMITERS &&
        !g_ptr_array_find_with_equal_func(candidates, candidate, g_str_equal, NULL))
        g_ptr_array_add(candidates, g_steal_pointer(&candidate));
}

static bool is_punctuation(char c)
{
    return c && !g_ascii_isalnum(c) && c != ' ' && c != '"';
}

/* What could part the cells of `line`: each run of punctuation in it, then the usual ones. */
static GPtrArray *delimiter_candidates(const Reader *reader, const char *line)
{
    GPtrArray *candidates = g_ptr_array_new_with_free_func(g_free);
    if (reader->delimiter) {
        g_ptr_array_add(candidates, g_strdup(reader->delimiter));
        return candidates;
    }
    for (const char *usual = "|\t;, "; *usual; usual++)
        add_candidate(candidates, usual, 1);
    for (const char *at = line; *at; at++) {
        const char *start = at;
        while (is_punctuation(*at))
            at++;
        add_candidate(candidates, start, (size_t)(at - start));
        if (!*at)
            break;
    }
    return candidates;
}

static size_t known_prefix(const char *text)
{
    size_t length = 0;
    while (length < strlen("SystemComment") && g_ascii_isalpha(text[length]))
        length++;
    for (; length > 0; length--) {
        g_autofree char *name = g_strndup(text, length);
        if (sacct_column_find(name))
            break;
    }
    return length;
}

/* A delimiter may have letters too; then it is what lies between the first two names. */
static void add_lettered_candidate(GPtrArray *candidates, const char *line)
{
    const char *start = line + known_prefix(line), *end = start;
    while (start > line && *end && end - start < 16 && !known_prefix(++end))
        continue;
    add_candidate(candidates, start, (size_t)(end - start));
}

static GArray *new_places(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Place));
}

static void add_place(GArray *places, const char *heading, size_t width)
{
    const SacctColumn *column = sacct_column_find(heading);
    Place place = {column ? column : &SACCT_OTHER_COLUMN, width};
    if (!width)
        place.width = (size_t)sacct_column_width(heading);
    g_array_append_val(places, place);
}

static guint count_known(const Layout *layout)
{
    guint known = 0;
    for (guint i = 0; layout && i < layout_width(layout); i++)
        known += layout_column(layout, i) != &SACCT_OTHER_COLUMN;
    return known;
}

static Layout *delimited_header(const Reader *reader, const char *line)
{
    g_autoptr(GPtrArray) candidates = delimiter_candidates(reader, line);
    add_lettered_candidate(candidates, line);
    Layout *best = NULL;
    for (guint i = 0; i < candidates->len; i++) {
        g_auto(GStrv) headings = g_strsplit(line, candidates->pdata[i], -1);
        GArray *places = new_places();
        for (char **heading = headings; *heading; heading++)
            add_place(places, g_strstrip(*heading), 0);
        g_autoptr(Layout) layout = layout_new(candidates->pdata[i], places);
        if (count_known(layout) > count_known(best)) {
            g_clear_pointer(&best, layout_free);
            best = g_steal_pointer(&layout);
        }
    }
    return best;
}

/* Under the header of fixed widths is a rule of dashes, with a space between columns. */
static Layout *fixed_header(const char *line, const char *rule)
{
    if (*rule != '-' || rule[strspn(rule, "- ")])
        return NULL;
    GArray *places = new_places();
    size_t length = strlen(line);
    for (size_t start = 0, width; (width = strspn(rule + start, "-")); start += width + 1) {
        g_autofree char *heading = g_strndup(line + MIN(start, length), width);
        add_place(places, heading, width);
        if (!rule[start + width])
            break;
    }
    return layout_new(NULL, places);
}

static char *copy_line(Source *source, guint ahead)
{
    Slice line;
    return source_line(source, ahead, &line) ? g_strndup(line.text, MIN(line.length, LONGEST_HEADER)) : NULL;
}

static Layout *header_at(Reader *reader, guint ahead)
{
    g_autofree char *line = copy_line(reader->source, ahead);
    g_autofree char *next = line ? copy_line(reader->source, ahead + 1) : NULL;
    g_autoptr(Layout) fixed = next ? fixed_header(line, next) : NULL;
    bool is_fixed = count_known(fixed) >= HEADER_COLUMNS;
    g_autoptr(Layout) layout = is_fixed ? g_steal_pointer(&fixed)
                               : line   ? delimited_header(reader, line)
                                        : NULL;
    /* Two names are enough where they are the whole line. */
    if (!layout || count_known(layout) < MIN(HEADER_COLUMNS, MAX(layout_width(layout), 2)))
        return NULL;
    source_drop_lines(reader->source, ahead + (is_fixed ? 2 : 1));
    return g_steal_pointer(&layout);
}

Layout *header_read(Reader *reader)
{
    return header_at(reader, 0);
}

/* `columns` is as for sacct's --format, where a name may end in %WIDTH. */
static Layout *listed_layout(const char *columns, const char *delimiter, bool trailing_delimiter)
{
    g_auto(GStrv) names = text_split_list(columns);
    GArray *places = new_places();
    for (char **name = names; *name; name++) {
        char *width = strchr(*name, '%');
        if (width)
            *width++ = '\0';
        add_place(places, *name, width ? (size_t)labs(strtol(width, NULL, 10) % SOURCE_RECORD_LIMIT) : 0);
    }
    if (trailing_delimiter || places->len == 0)
        add_place(places, "", 0);
    return layout_new(delimiter, places);
}

/* A row counts for more if every cell was readable and none had to be joined. */
static int score(Source *source, const Layout *layout)
{
    g_autoptr(Record) record = record_new(layout, DATE_ORDER_UNKNOWN);
    int total = 0;
    Slice line;
    for (guint i = 0; i < SAMPLE_LINES && source_line(source, i, &line); i++) {
        if (record_read(record, line) != RECORD_GOOD || record_row(record)->submit.seconds == UNKNOWN)
            continue;
        total += 1 + !record_has_unread_cell(record) + !record_has_joined_cell(record);
    }
    return total;
}

static void keep_better(Source *source, Layout *candidate, Layout **best, int *best_score)
{
    int points = score(source, candidate);
    if (points <= *best_score) {
        layout_free(candidate);
        return;
    }
    g_clear_pointer(best, layout_free);
    *best = candidate;
    *best_score = points;
}

static Layout *headerless_layout(Reader *reader, const char *const *lists, size_t list_count)
{
    g_autoptr(GString) sample = g_string_new(NULL);
    for (guint i = 0; i < 3; i++) {
        g_autofree char *line = copy_line(reader->source, i);
        g_string_append_printf(sample, "%s ", line ? line : "");
    }
    g_autoptr(GPtrArray) candidates = delimiter_candidates(reader, sample->str);
    /* After the others: fixed widths. */
    if (!reader->delimiter)
        g_ptr_array_add(candidates, NULL);

    Layout *best = NULL;
    int best_score = 0;
    for (size_t list = 0; list < list_count; list++) {
        for (guint i = 0; i < candidates->len; i++) {
            const char *delimiter = candidates->pdata[i];
            keep_better(reader->source, listed_layout(lists[list], delimiter, false), &best, &best_score);
            keep_better(reader->source, listed_layout(lists[list], delimiter, true), &best, &best_score);
        }
    }
    return best;
}

static Layout *layout_from_columns(Reader *reader, GError **error)
{
    g_autoptr(Layout) listed = listed_layout(reader->columns, "|", false);
    g_autofree char *missing = layout_missing(listed);
    if (missing) {
        g_auto(GStrv) names = text_split_list(reader->columns);
        g_autoptr(GString) unknown = g_string_new(NULL);
        for (guint i = 0; names[i]; i++)
            if (layout_column(listed, i) == &SACCT_OTHER_COLUMN)
                g_string_append_printf(unknown, "%s%s", unknown->len ? ", " : "", names[i]);
        if (unknown->len == 0)
            return g_steal_pointer(&listed);
        error_set(error, ERROR_INPUT, "%s: --columns has %s; of its names, Quipu does not know %s",
                  source_name(reader->source), missing, unknown->str);
        return NULL;
    }
    Layout *layout = headerless_layout(reader, &reader->columns, 1);
    if (!layout)
        error_set(error, ERROR_INPUT,
                  "%s:1: no row fits the %u columns of --columns; list them all, in the file's order, "
                  "and give --delimiter if it is an unusual one",
                  source_name(reader->source), layout_width(listed));
    return layout;
}

Layout *header_find_layout(Reader *reader, gint64 *line, bool *zone_is_utc, GError **error)
{
    Slice text;
    for (guint ahead = 0; ahead < SAMPLE_LINES && source_line(reader->source, ahead, &text); ahead++) {
        Layout *layout = header_at(reader, ahead);
        *line = ahead + 1;
        if (layout)
            return layout;
    }
    *line = 1;
    if (!source_check(reader->source, error))
        return NULL;
    if (reader->columns)
        return layout_from_columns(reader, error);
    Layout *layout = headerless_layout(reader, XDMOD_FORMS, G_N_ELEMENTS(XDMOD_FORMS));
    *zone_is_utc = layout != NULL;
    if (!layout)
        error_set(error, ERROR_INPUT, "%s:1: %s, or export with:\n  %s", source_name(reader->source),
                  source_line(reader->source, 0, &text)
                      ? "no header with sacct's column names. The file must be plain or gzipped text; name "
                        "its columns with --columns"
                      : "it is empty; see whether sacct failed",
                  SACCT_COMMAND);
    return layout;
}
