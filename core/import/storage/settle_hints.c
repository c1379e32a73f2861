#include <string.h>

#include "core/import/storage/settle.h"

enum { MOST_NAMES_LISTED = 8 };

static bool lies_in(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

const char *settle_folder(Report *report, const char *path, const Owner *owner)
{
    const char *asked = report->hints->filesystem, *slash = strrchr(path, '/');
    if (!asked && slash && g_strcmp0(slash + 1, owner->user ? owner->user : owner->holder) == 0)
        report_warn(report,
                    "%s is stored as a file system; if it is only one owner's folder, add --filesystem",
                    path);
    bool has_folder = owner->kind == HOLDER_PROJECT || owner->kind == HOLDER_FILESET;
    return asked && (*asked == '/' ? lies_in(path, asked) : has_folder) ? asked : path;
}

/* The first few file systems that the readings name, other than `except`. */
static GPtrArray *other_names(const Report *report, const char *except)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < report->readings->len && names->len <= MOST_NAMES_LISTED; i++) {
        const char *name = report_reading(report, i)->owner.filesystem;
        if (name && name != except && !g_ptr_array_find(names, name, NULL))
            g_ptr_array_add(names, names->len < MOST_NAMES_LISTED ? (char *)name : "and more");
    }
    return names;
}

static guint count_named(const Report *report, const char *name)
{
    guint count = 0;
    for (guint i = 0; i < report->readings->len; i++)
        count += report_reading(report, i)->owner.filesystem == name;
    return count;
}

static void rename_all(Report *report, const char *from, const char *to)
{
    for (guint i = 0; i < report->readings->len; i++)
        if (report_reading(report, i)->owner.filesystem == from)
            report_reading(report, i)->owner.filesystem = to;
}

static void keep_only(Report *report, const char *name)
{
    guint kept = 0;
    for (guint i = 0; i < report->readings->len; i++)
        if (report_reading(report, i)->owner.filesystem == name)
            *report_reading(report, kept++) = *report_reading(report, i);
    g_array_set_size(report->readings, kept);
}

static bool settle_filesystems(Report *report, bool keeps_names, GError **error)
{
    const char *asked = report_name(report, report->hints->filesystem);
    guint unnamed = count_named(report, NULL);
    if (!asked)
        return !unnamed || report_fail(report, error, "%s no file system; say which with --filesystem",
                                       unnamed == report->readings->len ? "it names" : "some rows name");
    bool is_among_them = count_named(report, asked) > 0;
    rename_all(report, NULL, asked);
    g_autoptr(GPtrArray) others = other_names(report, asked);
    guint count = others->len;
    if (count == 0)
        return true;
    g_ptr_array_add(others, NULL);
    g_autofree char *list = g_strjoinv(", ", (char **)others->pdata);
    if (keeps_names) {
        report_warn(report, "--filesystem is only for rows that name none; these keep their names: %s", list);
    } else if (is_among_them) {
        keep_only(report, asked);
        report_warn(report, "--filesystem leaves out %s", list);
    } else if (count == 1) {
        rename_all(report, others->pdata[0], asked);
    } else {
        return report_fail(report, error,
                           "it has several file systems, and none is %s; leave --filesystem out, or give one "
                           "of %s",
                           asked, list);
    }
    return true;
}

static bool settle_days(Report *report, GError **error)
{
    const Hints *hints = report->hints;
    Day tomorrow = zone_today(hints->zone) + 1;
    for (guint i = 0; i < report->readings->len; i++) {
        Moment *moment = &report_reading(report, i)->moment;
        if (!moment->is_known && !hints->moment.is_known)
            return report_fail(report, error,
                               "it does not say when it was made; add --date 2023-10-27, or --date today");
        if (!moment->is_known)
            *moment = hints->moment;
        if (hints->moment.is_known && moment->day != hints->moment.day)
            report_warn(report, "--date is only for rows that have no date; the others keep theirs");
        if (moment->day > tomorrow)
            report_warn(report,
                        "%s is in the future; if it is wrong, quipu db forget --filesystem removes it",
                        day_format(moment->day).text);
    }
    return true;
}

bool settle_hints(Report *report, bool keeps_names, GError **error)
{
    return settle_filesystems(report, keeps_names, error) && settle_days(report, error);
}
