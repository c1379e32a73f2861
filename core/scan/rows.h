/* A scan as the CSV that `quipu import storage` reads. */
#pragma once

#include "core/base/calendar.h"
#include "core/scan/scan.h"

/* Whether `name` would be read back from the CSV as it is. */
bool scan_can_write_name(const char *name);

/*
 * The owners by name, then the Unix groups, then the whole. An id stands for itself if it has no name that
 * can be written. It looks the names up, so it is not thread-safe. The caller frees the text.
 */
GString *scan_to_csv(const Scan *scan, Day day, const char *filesystem);
