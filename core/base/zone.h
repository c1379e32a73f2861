/* A time zone: turns wall-clock times into instants, and instants into days. Not thread-safe. */
#pragma once

#include "core/base/calendar.h"
#include "core/base/error.h"

typedef struct Zone Zone;

/* The instants that a wall-clock time can mean. They differ in the hour that summer time repeats. */
typedef struct {
    gint64 first, second;
} Instants;

/* The IANA name of this machine's zone, from $TZ or /etc/localtime. The caller frees it. */
char *zone_machine_name(void);

/* Fails on a name that the machine's zone database lacks, which GLib would take for UTC. */
Zone *zone_new(const char *name, GError **error);
void zone_free(Zone *zone);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Zone, zone_free)

/* `wall` counts seconds from 1970-01-01 00:00 on the zone's clocks. A skipped time moves forward. */
Instants zone_instants(Zone *zone, gint64 wall);

/* The first instant of `day`. */
gint64 zone_day_start(Zone *zone, Day day);

Day zone_day(Zone *zone, gint64 instant);
Day zone_today(Zone *zone);
