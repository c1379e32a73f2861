/* repquota's table, and its -O csv. */
#include <string.h>

#include "core/import/storage/figures.h"
#include "core/import/storage/formats.h"
#include "core/import/storage/lines.h"

typedef struct {
    bool has_header, has_title;
    Owners owners;
    unsigned seen; /* a bit for each kind of owner that has had a header */
    const char *device;
} Layout;

static bool add(const Line *line, const Layout *layout, const char *name, const QuotaCells cells[MEASURES],
                GError **error)
{
    const Hints *hints = line->report->hints;
    Entry entry = entry_at(line->number);
    entry.owner.filesystem = layout->device;
    if (!figure_read_quotas(hints, cells, KIB_UNIT, &entry, error) ||
        !hints_name_owner(hints, layout->owners, name, &entry.owner, error))
        return false;
    report_add(line->report, &entry);
    return true;
}

/* The two flags before the first figure. A long name may touch them, and a group's may have spaces. */
static const char *find_flags(const char *text)
{
    for (const char *at = text + 1; (at = strpbrk(at, "+-")); at++) {
        size_t gap = at[1] == '+' || at[1] == '-' ? strspn(at + 2, " \t") : 0;
        if (gap && g_ascii_isdigit(at[2 + gap]))
            return at;
    }
    return NULL;
}

static bool is_figure(const char *word)
{
    size_t digits = strspn(word, G_CSET_DIGITS ".");
    return digits && strlen(word + digits) <= 1;
}

/* A grace is blank unless it runs, and the flags do not say when that is. With -p both are numbers. */
static bool read_row(Line *line, const Layout *layout, GError **error)
{
    enum { WIDTH_WITH_GRACES = 8 };
    const char *flags = find_flags(line->text->str);
    if (flags)
        line_split(line, (size_t)(flags + 2 - line->text->str));
    QuotaCells cells[MEASURES];
    guint next = 0;
    bool has_figures = flags != NULL;
    for (int measure = 0; measure < MEASURES; measure++) {
        QuotaCells *quota = &cells[measure];
        *quota =
            (QuotaCells){line_word(line, next), line_word(line, next + 1), line_word(line, next + 2), NULL};
        has_figures &= is_figure(quota->used) && is_figure(quota->soft) && is_figure(quota->hard);
        next += 3;
        if (next < line->words->len &&
            (line->words->len == WIDTH_WITH_GRACES || !is_figure(line_word(line, next))))
            quota->grace = line_word(line, next++);
    }
    if (!has_figures || next != line->words->len)
        return fail(error, ERROR_INPUT, "it does not have the columns of the header");
    g_autofree char *name = g_strndup(line->text->str, (size_t)(flags - line->text->str));
    return add(line, layout, g_strchomp(name), cells, error);
}

static bool read_table_line(Line *line, void *state, GError **error)
{
    static const char *const NOTICES[] = {"Block grace ",
                                          "Block limits",
                                          "Space limits",
                                          "-----",
                                          "Statistics:",
                                          "Total blocks:",
                                          "Data blocks:",
                                          "Entries:",
                                          "Used average:",
                                          "*** Status ",
                                          "Accounting:",
                                          "Inode: ",
                                          NULL};
    Layout *layout = state;
    if (g_str_has_prefix(line->text->str, "*** Report for ")) {
        /* `*** Report for user quotas on device /dev/sda1`; BSD leaves out "device". */
        const char *device = line_word(line, strcmp(line_word(line, 6), "device") == 0 ? 7 : 6);
        *layout = (Layout){.has_title = true,
                           .owners = owners_named(line_word(line, 3)),
                           .device = report_name(line->report, device)};
    } else if (strcmp(line_word(line, 1), "used") == 0 && strcmp(line_word(line, 2), "soft") == 0) {
        layout->has_header = true;
        layout->owners = layout->has_title ? layout->owners : owners_named(line_word(line, 0));
    } else if (!line_begins(line, NOTICES)) {
        return layout->has_header ? read_row(line, layout, error) : line_pass_over(line, error);
    }
    return true;
}

static bool read_table(Report *report, GError **error)
{
    return lines_read(report, read_table_line, &(Layout){0}, error);
}

static bool read_csv_line(Line *line, void *state, GError **error)
{
    enum { NAME, SPACE = 3, FILES = 7, WIDTH = 11 };
    Layout *layout = state;
    g_auto(GStrv) cells = g_strsplit(line->text->str, ",", -1);
    guint count = g_strv_length(cells);
    if (count == WIDTH && strcmp(cells[FILES], "FileUsed") == 0) {
        /* With -a there is a header for each device, and none is named. */
        Owners owners = owners_named(cells[NAME]);
        if (layout->seen & (1U << owners))
            return fail(error, ERROR_USAGE,
                        "it has several reports and does not name their devices; run repquota for one file "
                        "system, or without -O csv");
        *layout = (Layout){.has_header = true, .owners = owners, .seen = layout->seen | 1U << owners};
        return true;
    }
    if (!layout->has_header)
        return line_pass_over(line, error);
    if (count != WIDTH)
        return fail(error, ERROR_INPUT, "it has %u cells, but the header has %d", count, WIDTH);
    QuotaCells quotas[] = {{cells[SPACE], cells[SPACE + 1], cells[SPACE + 2], cells[SPACE + 3]},
                           {cells[FILES], cells[FILES + 1], cells[FILES + 2], cells[FILES + 3]}};
    return add(line, layout, cells[NAME], quotas, error);
}

static bool read_csv(Report *report, GError **error)
{
    return lines_read(report, read_csv_line, &(Layout){0}, error);
}

const StorageFormat REPQUOTA_FORMAT = {
    .signature = "^\\h*(User|Group|Project)\\h+used\\h+soft\\h+hard\\h+grace\\h",
    .read = read_table,
};

const StorageFormat REPQUOTA_CSV_FORMAT = {
    .signature = "^\\h*\\w+,(Block|Space)Status,FileStatus,",
    .read = read_csv,
};
