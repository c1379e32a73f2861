/* What the JSON formats share: a list of objects, and members that may be numbers or strings. */
#pragma once

#include "core/import/storage/report.h"
#include "core/parse/json_stream.h"

/* Fails with the cause alone; see report_blame(). */
typedef bool JsonEntryReader(Report *report, const json_t *object, Entry *entry, void *state, GError **error);

/* Reads the list that comes next, one object at a time. `read` adds what it finds to the report. */
bool json_entries_read(Report *report, JsonStream *stream, JsonEntryReader *read, void *state,
                       GError **error);

/* These leave the result alone if the member is absent or null. */

/* A count of `unit`s. "unlimited" is as good as absent. */
bool json_entry_figure(const json_t *object, const char *name, gint64 unit, gint64 *value, GError **error);

/* An epoch, or a date and time. */
bool json_entry_moment(const Report *report, const json_t *object, const char *name, Moment *moment,
                       GError **error);

/* A string or a whole number, as the report's own text. */
bool json_entry_name(Report *report, const json_t *object, const char *name, const char **text,
                     GError **error);

/* Fails unless `object` has all the NULL-terminated `names`. */
bool json_entry_require(const json_t *object, const char *const *names, GError **error);
