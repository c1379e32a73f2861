/* Makes the readings of a file fit to be stored. */
#pragma once

#include "core/import/storage/report.h"

/* Gives each reading a file system and a day, from the options where need be, or fails naming the option. */
bool settle_hints(Report *report, bool keeps_names, GError **error);

/* Leaves one reading for each owner, measure and day, and no user under two kinds of holder. */
void settle_repeats(Report *report);

/*
 * The file system of a path that may be only `owner`'s folder: --filesystem if the path lies in that or, for
 * a project or a fileset, if that is a plain name. Otherwise the path.
 */
const char *settle_folder(Report *report, const char *path, const Owner *owner);
