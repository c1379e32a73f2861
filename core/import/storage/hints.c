#include "core/import/storage/hints.h"

#include <string.h>

#include "core/base/number.h"
#include "core/base/text.h"
#include "core/store/labels.h"

Moment hints_moment(const Hints *hints, Timestamp time)
{
    if (!time.absolute && !time.has_time)
        return (Moment){true, (Day)(time.seconds / DAY_S), NOT_GIVEN};
    gint64 instant = time.absolute ? time.seconds : zone_instants(hints->zone, time.seconds).first;
    return (Moment){true, zone_day(hints->zone, instant), instant};
}

static bool read_date(const char *text, Hints *hints, GError **error)
{
    Timestamp time = {.seconds = g_get_real_time() / G_USEC_PER_SEC, .absolute = true};
    if (g_ascii_strcasecmp(text, "today") != 0 &&
        timestamp_parse(text, hints->date_order, &time) != TIMESTAMP_OK)
        return fail(error, ERROR_USAGE,
                    "--date \"%s\" is not a day; write today, 2023-10-27 or 2023-10-27T06:00", text);
    hints->moment = hints_moment(hints, time);
    return true;
}

static bool read_unit(const char *text, Unit *unit, GError **error)
{
    unit->counts_files = g_ascii_strcasecmp(text, "files") == 0 || g_ascii_strcasecmp(text, "inodes") == 0;
    if (unit->counts_files)
        return true;
    g_autofree char *size = g_strconcat(g_ascii_isdigit(*text) ? "" : "1", text, NULL);
    if (!*text || !number_parse_size(size, MARK_POINT, &unit->bytes, NULL) || unit->bytes == 0)
        return fail(error, ERROR_USAGE,
                    "--unit \"%s\" is not a unit; write B, 512B, KiB, kB, MiB, MB and so on, or files", text);
    unit->base = unit->bytes % 1000 == 0 ? 1000 : unit->bytes % 1024 == 0 ? 1024 : 0;
    return true;
}

static bool read_owners(const char *text, Owners *owners, GError **error)
{
    static const char *const CHOICES[] = {"users", "groups", "projects", NULL};
    int index = 0;
    bool known = text_choose("--owners", text, CHOICES, &index, error);
    *owners = (Owners)(OWNERS_USERS + index);
    return known;
}

bool hints_read(const StorageOptions *options, Zone *zone, Hints *hints, GError **error)
{
    const char *name = options->filesystem;
    *hints = (Hints){.zone = zone, .filesystem = name, .name = options->name, .columns = options->columns};
    if (name && (!*name || strlen(name) > LABEL_MAX_SIZE || !g_utf8_validate(name, -1, NULL)))
        return fail(error, ERROR_USAGE, "--filesystem needs a name of 1 to %d bytes of UTF-8",
                    LABEL_MAX_SIZE);
    return timestamp_parse_order(options->date_order, &hints->date_order, error) &&
           (!options->date || read_date(options->date, hints, error)) &&
           (!options->unit || read_unit(options->unit, &hints->unit, error)) &&
           (!options->owners || read_owners(options->owners, &hints->owners, error));
}

Owners owners_named(const char *word)
{
    static const char *const WORDS[][2] = {[OWNERS_USERS] = {"usr", "user"},
                                           [OWNERS_GROUPS] = {"grp", "group"},
                                           [OWNERS_PROJECTS] = {"prj", "project"}};
    for (Owners owners = OWNERS_USERS; owners <= OWNERS_PROJECTS; owners++)
        if (g_ascii_strcasecmp(word, WORDS[owners][0]) == 0 ||
            g_ascii_strcasecmp(word, WORDS[owners][1]) == 0)
            return owners;
    return OWNERS_UNKNOWN;
}

bool hints_name_owner(const Hints *hints, Owners owners, const char *name, Owner *owner, GError **error)
{
    if (!owners && !hints->owners)
        return fail(error, ERROR_USAGE,
                    "it does not say what its owners are; add --owners users, groups or projects");
    if (!name && !hints->name)
        return fail(error, ERROR_USAGE, "it does not say whose quota it shows; give the owner with --name");
    owner_name(owner, owners ? owners : hints->owners, name ? name : hints->name);
    return true;
}

void owner_name(Owner *owner, Owners owners, const char *name)
{
    if (owners == OWNERS_USERS) {
        owner->user = name;
    } else {
        owner->kind = owners == OWNERS_GROUPS ? HOLDER_GROUP : HOLDER_PROJECT;
        owner->holder = name;
    }
}
