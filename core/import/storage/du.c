/* du: a figure and a path in each line. A directory's figure includes those of the directories in it. */
#include <string.h>

#include "core/import/storage/figures.h"
#include "core/import/storage/formats.h"
#include "core/import/storage/lines.h"

typedef struct {
    const char *figure, *path;
    gint64 line, used;
    guint depth; /* how many of the directories above it are listed */
    bool has_children;
} Directory;

typedef struct {
    GArray *directories;
    bool is_human; /* made with -h, where a bare figure is of bytes */
} Du;

static const char *skip_time(const char *path)
{
    const char *tab = strchr(path, '\t');
    bool is_time =
        tab && g_ascii_isdigit(*path) && strspn(path, G_CSET_DIGITS "-:.+ ") == (size_t)(tab - path);
    return is_time ? tab + 1 : path;
}

static bool read_line(Line *line, void *state, GError **error)
{
    Du *du = state;
    const char *figure = line_word(line, 0);
    bool may_be_title = !du->directories->len && strcmp(figure, "du:") != 0 &&
                        !strchr(line->text->str, '\t') && *figure != '/';
    if (!g_ascii_isdigit(*figure) || line->words->len < 2)
        return may_be_title || fail(error, ERROR_INPUT, "it is not a figure and a path: %s", line->text->str);
    g_autofree char *path = g_strdup(skip_time(line_from_word(line, 1)));
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/';)
        path[--length] = '\0';
    du->is_human |= g_ascii_isalpha(figure[strlen(figure) - 1]);
    Directory directory = {report_name(line->report, figure), report_name(line->report, path),
                           .line = line->number};
    if (directory.path)
        g_array_append_val(du->directories, directory);
    return true;
}

static bool read_figures(Report *report, const Du *du, GError **error)
{
    Unit unit = report->hints->unit;
    if (du->is_human && unit.counts_files)
        return report_fail(report, error, "its counts are rounded to a letter; run du --inodes without -h");
    unit.bytes = du->is_human || unit.counts_files ? 1 : unit.bytes;
    for (guint i = 0; i < du->directories->len; i++) {
        Directory *directory = &g_array_index(du->directories, Directory, i);
        GError *cause = NULL;
        if (figure_read(directory->figure, unit, &directory->used, &cause))
            continue;
        directory->used = NOT_GIVEN;
        if (!report_blame(report, directory->line, cause, error))
            return false;
    }
    return true;
}

static bool find_depths(Report *report, GArray *directories, GError **error)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < directories->len; i++) {
        Directory *directory = &g_array_index(directories, Directory, i);
        g_hash_table_insert(listed, (char *)directory->path, directory);
    }
    for (guint i = 0; i < directories->len; i++) {
        Directory *directory = &g_array_index(directories, Directory, i);
        g_autofree char *path = g_strdup(directory->path);
        for (char *slash; (slash = strrchr(path, '/')) && slash[1];) {
            *slash = '\0';
            Directory *above = g_hash_table_lookup(listed, *path ? path : "/");
            if (above && above->used != NOT_GIVEN && above->used < directory->used)
                return report_fail(report, error,
                                   "%s is smaller than %s, which lies in it; run du without -S", above->path,
                                   directory->path);
            if (above) {
                above->has_children = true;
                directory->depth++;
            }
        }
    }
    /* A path that is listed twice has marked only its last row. */
    for (guint i = 0; i < directories->len; i++) {
        Directory *directory = &g_array_index(directories, Directory, i);
        directory->has_children = ((Directory *)g_hash_table_lookup(listed, directory->path))->has_children;
    }
    return true;
}

static void add(Report *report, const Directory *directory)
{
    const Hints *hints = report->hints;
    Entry entry = entry_at(directory->line);
    entry.amounts[hints->unit.counts_files ? MEASURE_FILES : MEASURE_BYTES].used = directory->used;
    const char *slash = strrchr(directory->path, '/');
    if (hints->owners)
        owner_name(&entry.owner, hints->owners, slash ? slash + 1 : directory->path);
    else
        entry.owner = (Owner){.kind = HOLDER_DIRECTORY, .holder = directory->path};
    /* Directories of one name in several places are all that owner's. */
    entry.owner.share = directory->path;
    report_add(report, &entry);
}

/* The last line of du -c. A directory of that name is rarely both the last and the largest. */
static bool ends_with_total(const GArray *directories)
{
    guint count = directories->len;
    const Directory *last = count > 1 ? &g_array_index(directories, Directory, count - 1) : NULL;
    for (guint i = 0; last && i < count; i++)
        if (g_array_index(directories, Directory, i).used > last->used)
            return false;
    return last && strcmp(last->path, "total") == 0;
}

static bool read_du(Report *report, GError **error)
{
    g_autoptr(GArray) directories = g_array_new(FALSE, FALSE, sizeof(Directory));
    Du du = {.directories = directories};
    if (!lines_read(report, read_line, &du, error) || !read_figures(report, &du, error))
        return false;
    if (ends_with_total(directories))
        g_array_set_size(directories, directories->len - 1);
    if (!find_depths(report, directories, error))
        return false;
    for (guint i = 0; i < directories->len; i++) {
        const Directory *directory = &g_array_index(directories, Directory, i);
        if (directory->depth == 0 && directory->has_children)
            report_warn(report,
                        "only the directories right under %s are stored, so that nothing counts twice; for "
                        "another level, list it with du -s",
                        directory->path);
        else if (directory->depth <= 1)
            add(report, directory);
    }
    return true;
}

const StorageFormat DU_FORMAT = {.signature = "^\\h*\\d+([.,]\\d+)?[a-z]{0,3}(\\t\\S| +\\.?/)",
                                 .read = read_du};
