#include "core/base/zone.h"

#include <string.h>

/* GLib searches a zone's transitions one by one, and an import asks about ten times a job. */
enum { CACHED_DAYS = 4096 };

typedef struct {
    bool filled;
    Day day;
    bool steady; /* the clocks change neither on this day nor on those beside it */
    gint64 start;
} CachedDay;

struct Zone {
    GTimeZone *rules;
    CachedDay days[CACHED_DAYS];
};

char *zone_machine_name(void)
{
    const char *variable = g_getenv("TZ");
    if (variable && *variable == ':')
        variable++;
    if (variable && *variable && *variable != '/')
        return g_strdup(variable);
    const char *file = variable && *variable ? variable : "/etc/localtime";
    g_autofree char *path = strstr(file, "zoneinfo/") ? g_strdup(file) : g_file_read_link(file, NULL);
    const char *name = path ? strstr(path, "zoneinfo/") : NULL;
    return g_strdup(name ? name + strlen("zoneinfo/") : "UTC");
}

Zone *zone_new(const char *name, GError **error)
{
    const char *folder = g_getenv("TZDIR");
    g_autofree char *path = g_build_filename(folder ? folder : "/usr/share/zoneinfo", name, NULL);
    if (g_ascii_strcasecmp(name, "UTC") != 0 &&
        (strchr(name, '.') || !g_file_test(path, G_FILE_TEST_IS_REGULAR))) {
        error_set(error, ERROR_USAGE, "unknown time zone \"%s\"; use an IANA name such as Europe/Prague",
                  name);
        return NULL;
    }
    Zone *zone = g_new0(Zone, 1);
    zone->rules = g_time_zone_new(name);
    return zone;
}

void zone_free(Zone *zone)
{
    g_time_zone_unref(zone->rules);
    g_free(zone);
}

static gint64 offset_at(const Zone *zone, gint64 instant)
{
    int interval = g_time_zone_find_interval(zone->rules, G_TIME_TYPE_UNIVERSAL, instant);
    return g_time_zone_get_offset(zone->rules, interval);
}

static Instants look_up(const Zone *zone, gint64 wall)
{
    gint64 old_clock = wall - offset_at(zone, wall - DAY_S);
    gint64 new_clock = wall - offset_at(zone, wall + DAY_S);
    bool old_fits = old_clock + offset_at(zone, old_clock) == wall;
    bool new_fits = new_clock + offset_at(zone, new_clock) == wall;
    if (!new_fits)
        return (Instants){old_clock, old_clock};
    return (Instants){old_fits ? old_clock : new_clock, new_clock};
}

static const CachedDay *cached_day(Zone *zone, Day day)
{
    CachedDay *cached = &zone->days[(guint32)day % CACHED_DAYS];
    if (!cached->filled || cached->day != day) {
        gint64 wall = day * DAY_S;
        bool steady = offset_at(zone, wall - DAY_S) == offset_at(zone, wall + 2 * DAY_S);
        *cached = (CachedDay){true, day, steady, look_up(zone, wall).first};
    }
    return cached;
}

Instants zone_instants(Zone *zone, gint64 wall)
{
    const CachedDay *cached = cached_day(zone, (Day)(wall / DAY_S));
    if (!cached->steady)
        return look_up(zone, wall);
    gint64 instant = cached->start + wall % DAY_S;
    return (Instants){instant, instant};
}

gint64 zone_day_start(Zone *zone, Day day)
{
    return cached_day(zone, day)->start;
}

Day zone_day(Zone *zone, gint64 instant)
{
    Day day = (Day)(instant / DAY_S) + 1;
    while (zone_day_start(zone, day) > instant)
        day--;
    return day;
}

Day zone_today(Zone *zone)
{
    return zone_day(zone, g_get_real_time() / G_USEC_PER_SEC);
}
