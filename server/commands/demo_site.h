/* The demo's settings and its throwaway database, in a new folder that goes when the demo ends. */
#pragma once

#include "core/base/settings.h"

/* Makes that folder in `parent`, and `parent` too if need be. The result is for demo_site_remove(). */
Settings *demo_site_create(const char *parent, GError **error);

/* Imports the invented cluster, its people and their jobs of the `days` days up to `now`, and writes its
 * site files. */
bool demo_site_load(const Settings *settings, gint64 now, int days, GError **error);

/* Stops the database, removes the folder and frees `settings`. */
bool demo_site_remove(Settings *settings, GError **error);
