/* scontrol's output: blocks of Key=Value, on several lines or on one, and its list of settings. */
#pragma once

#include "core/import/cluster/saved_file.h"

/* The format whose output starts with `line`, or NULL. */
const SavedFormat *blocks_recognise(const char *line);

/* Reads the file, whose format is set, from the line at `first`. */
bool blocks_read(SavedFile *file, guint first, GError **error);
