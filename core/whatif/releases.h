/* When the running jobs of a replay give their units back, going by their time limits. */
#pragma once

#include <glib.h>

typedef struct Releases Releases;

typedef struct {
    gint64 at, units;
} Release;

Releases *releases_new(void);
void releases_free(Releases *releases);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Releases, releases_free)

/* Adds `units` to what comes back at an instant. Negative ones undo that. */
void releases_add(Releases *releases, gint64 at, gint64 units);

/* The first instant by which `units` are back, and all that is back by then. There must be that many. */
Release releases_reach(Releases *releases, gint64 units);
