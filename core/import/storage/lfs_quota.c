/* Lustre's `lfs quota`, for one owner after another or, with -a, for all. */
#include <string.h>

#include "core/import/storage/figures.h"
#include "core/import/storage/formats.h"
#include "core/import/storage/lines.h"
#include "core/import/storage/settle.h"

/* A row of -q, which prints no header: for each measure three figures and a grace. */
#define QUIET_ROW                                                                                            \
    "(\\h+\\[?\\d\\S*\\h+\\[?\\d\\S*\\h+\\[?\\d\\S*\\h+(-|none|expired|\\d+[wdhms]\\S*)){2}\\h*$"

typedef enum { PATH, ID, SPACE, FILES = SPACE + 4, ROLES = FILES + 4 } Role;
enum { USED, SOFT, HARD, GRACE, ABSENT = -1 };

typedef struct {
    int places[ROLES];
    guint width;
    char delimiters[8];
    bool has_header, is_default;
    Owners owners;
    const char *name;
} Layout;

static int role_of(const char *heading, Role measure)
{
    static const struct {
        const char *heading;
        int role;
    } ROLE_NAMES[] = {{"Filesystem", PATH},      {"quota_id", ID},         {"kbytes", SPACE},
                      {"used", SPACE},           {"bquota", SPACE + SOFT}, {"blimit", SPACE + HARD},
                      {"bgrace", SPACE + GRACE}, {"files", FILES},         {"iquota", FILES + SOFT},
                      {"ilimit", FILES + HARD},  {"igrace", FILES + GRACE}};
    /* Up to 2.16.0 these three stand twice, after the space and after the files. */
    static const char *const TWICE[] = {[SOFT] = "quota", [HARD] = "limit", [GRACE] = "grace"};
    for (int part = SOFT; part <= GRACE; part++)
        if (strcmp(heading, TWICE[part]) == 0)
            return (int)measure + part;
    for (size_t i = 0; i < G_N_ELEMENTS(ROLE_NAMES); i++)
        if (strcmp(heading, ROLE_NAMES[i].heading) == 0)
            return ROLE_NAMES[i].role;
    return ABSENT;
}

static void split_at(Line *line, const char *delimiters)
{
    if (!*delimiters)
        return;
    g_strdelimit(line->text->str, delimiters, ' ');
    line_split(line, 0);
}

static void read_header(Line *line, Layout *layout)
{
    const char *after = line->text->str + strspn(line->text->str, G_CSET_A_2_Z G_CSET_a_2_z "_");
    g_strlcpy(layout->delimiters, after,
              MIN(strcspn(after, " \t" G_CSET_a_2_z) + 1, sizeof layout->delimiters));
    split_at(line, layout->delimiters);
    for (int role = 0; role < ROLES; role++)
        layout->places[role] = ABSENT;
    layout->width = line->words->len;
    layout->has_header = true;
    for (guint i = 0; i < layout->width; i++) {
        int role = role_of(line_word(line, i), layout->places[FILES] == ABSENT ? SPACE : FILES);
        if (role != ABSENT)
            layout->places[role] = (int)i;
    }
}

static bool is_header(const Line *line)
{
    g_autofree char *first =
        g_strndup(line->text->str, strspn(line->text->str, G_CSET_A_2_Z G_CSET_a_2_z "_"));
    return role_of(first, SPACE) != ABSENT && !strpbrk(line->text->str, G_CSET_DIGITS);
}

/* `Disk quotas for usr ada (uid 5001):`, `Disk default usr quota:`, or a line that ends in `Disk usr quotas`.
 */
static bool read_title(const Line *line, Layout *layout)
{
    bool names_one = g_str_has_prefix(line->text->str, "Disk quotas for ");
    bool is_default = g_str_has_prefix(line->text->str, "Disk default ");
    if (!names_one && !is_default && !g_str_has_suffix(line->text->str, " quotas"))
        return false;
    layout->is_default = is_default;
    layout->owners = owners_named(line_word(line, names_one ? 3 : line->words->len - 2));
    layout->name = names_one ? line_titled_name(line) : NULL;
    return true;
}

static const char *cell(const Line *line, const Layout *layout, int role)
{
    return layout->places[role] == ABSENT ? NULL : line_word(line, (guint)layout->places[role]);
}

static QuotaCells cells_of(const Line *line, const Layout *layout, int measure)
{
    return (QuotaCells){cell(line, layout, measure + USED), cell(line, layout, measure + SOFT),
                        cell(line, layout, measure + HARD), cell(line, layout, measure + GRACE)};
}

/* lfs prints the path that it was given, and a project's quota is often asked for by its folder. */
static const char *filesystem_of(Report *report, const char *path, const Owner *owner)
{
    const char *name = path ? settle_folder(report, path, owner) : NULL;
    /* Left unnamed, it takes a plain --filesystem without deciding which of the other rows do. */
    return name == path || *name == '/' ? name : NULL;
}

static bool read_row(const Line *line, const Layout *layout, GError **error)
{
    const Hints *hints = line->report->hints;
    Entry entry = entry_at(line->number);
    QuotaCells cells[] = {cells_of(line, layout, SPACE), cells_of(line, layout, FILES)};
    const char *name = cell(line, layout, ID);
    if (!line_check_width(line, layout->width, error) ||
        !figure_read_quotas(hints, cells, KIB_UNIT, &entry, error) ||
        !hints_name_owner(hints, layout->owners, name ? name : layout->name, &entry.owner, error))
        return false;
    entry.owner.filesystem = filesystem_of(line->report, cell(line, layout, PATH), &entry.owner);
    report_add(line->report, &entry);
    return true;
}

static bool is_notice(const Line *line)
{
    static const char *const PREFIXES[] = {"Total allocated ", "Block grace time", "quotactl ", NULL};
    return line_begins(line, PREFIXES) || strstr(line->text->str, " is using default ") ||
           strstr(line->text->str, "Some errors happened") || strstr(line->text->str, "The data in \"[]\"");
}

static bool read_line(Line *line, void *state, GError **error)
{
    Layout *layout = state;
    if (g_str_has_prefix(line->text->str, "Quotas for pool"))
        return fail(error, ERROR_USAGE,
                    "a pool holds only part of an owner's files; run lfs quota without --pool");
    if (read_title(line, layout))
        return true;
    if (is_header(line)) {
        read_header(line, layout);
        return true;
    }
    if (is_notice(line) || layout->is_default)
        return true;
    if (!layout->has_header && *line->text->str != '/')
        return line_pass_over(line, error);
    line_unwrap(line);
    split_at(line, layout->delimiters);
    /* With -v, each target's share follows the total. */
    return (layout->places[PATH] == 0 && is_lustre_target(line_word(line, 0))) ||
           read_row(line, layout, error);
}

static bool read_lfs_quota(Report *report, GError **error)
{
    Layout layout = {.places = {0, ABSENT, 1, 2, 3, 4, 5, 6, 7, 8}, .width = 9};
    return lines_read(report, read_line, &layout, error);
}

const StorageFormat LFS_QUOTA_FORMAT = {
    .signature = "^\\h*((Filesystem.*)?Disk (quotas for )?(usr|grp|prj) |"
                 "Filesystem\\W+(quota_id|kbytes|used)\\b.*grace|/\\S*\\R?" QUIET_ROW ")",
    .read = read_lfs_quota,
};
