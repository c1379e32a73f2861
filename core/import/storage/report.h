/* One file while it is read. Its readings are held back, so that a file that fails leaves none behind. */
#pragma once

#include "core/import/storage/hints.h"
#include "core/parse/source.h"

typedef struct {
    Source *source;
    const Hints *hints;
    const StorageOptions *options;
    GArray *readings;
    GStringChunk *names; /* holds each once, so that those of readings compare as pointers */
    GHashTable *rejects, *warnings;
} Report;

Report *report_open(const char *path, const Hints *hints, const StorageOptions *options, GError **error);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

static inline Reading *report_reading(const Report *report, guint index)
{
    return &g_array_index(report->readings, Reading, index);
}

/* The report's own copy of a name, as valid UTF-8. NULL for none, or an empty one. */
const char *report_name(Report *report, const char *name);

/* Keeps the measures that `entry` says anything about, or rejects it. It copies the names. */
void report_add(Report *report, const Entry *entry);

/* Names a row that is left out. */
void report_reject(Report *report, gint64 line, const char *format, ...) G_GNUC_PRINTF(3, 4);

/*
 * Takes over the error of a row. ERROR_USAGE, which asks for an option, is no fault of that row: it goes to
 * `error`, and the result is false. Any other rejects the row.
 */
bool report_blame(Report *report, gint64 line, GError *cause, GError **error);

/* Gives each `format` once for a file. */
void report_warn(Report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Fails the file with ERROR_INPUT. Returns false. */
bool report_fail(const Report *report, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
