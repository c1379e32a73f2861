/* A sketch of a job's name, by which a search refuses most runs without reading it. */
#pragma once

#include <glib.h>

/*
 * Each ASCII letter or digit sets one of 15 bits, whatever its case, so a name has every bit of each of its
 * parts. NULL has none. Runs store it: a change here needs a migration.
 */
gint16 name_letters(const char *name);
