/* Makes the readings of a file fit to be stored. */
#pragma once

#include "core/import/storage/report.h"

/* Gives each reading a file system and a day, from the options where need be, or fails naming the option. */
bool settle_hints(Report *report, bool keeps_names, GError **error);

/* Leaves one reading for each owner, measure and day, and no user under two kinds of holder. */
void settle_repeats(Report *report);

/* The file system of a folder that may be one project's: --filesystem, unless that is a path elsewhere. */
const char *settle_folder(const Report *report, const char *path);
