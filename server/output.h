/* All that the program prints: results on stdout, and everything else on stderr. Thread-safe. */
#pragma once

#include "core/base/error.h"

/* Writes `text` to stdout as it is, and flushes it. */
bool output_result(const GString *text, GError **error);

/* Appends one line to a result, with any control characters in it spelled out. */
void output_append_line(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same, straight to stdout. */
bool output_result_line(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* These two are for the summary of a change that is stored. They only warn if it cannot be written, since a
 * failure would say that nothing has changed. */
void output_summary(const GString *text);
void output_summary_line(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* One line to stderr, spelled out likewise. */
void output_message(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A failure, after the program's name. Unlike a message, it may run over several lines. */
void output_error(const GError *error);

/* Whether stderr is a terminal that can show a line of progress. */
bool output_can_redraw(void);

/* Replaces that line, if it can. The text must be the program's own. */
void output_progress_line(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Shows there how far an import is. It suits ImportOptions.progress. */
void output_progress(void *unused, double fraction, gint64 records);

/* Takes that line away again. */
void output_progress_clear(void);
