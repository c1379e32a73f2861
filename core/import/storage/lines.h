/* Reads a tool's report line by line. */
#pragma once

#include "core/import/storage/report.h"

typedef struct {
    Report *report;
    gint64 number;
    GString *text; /* trimmed, and never empty */
    /* The words of `text`, until the next line or line_split(). */
    GPtrArray *words;
    GString *copy;
} Line;

/* Fails with the cause alone; see report_blame(). */
typedef bool LineReader(Line *line, void *state, GError **error);

bool lines_read(Report *report, LineReader *read, void *state, GError **error);

/* Takes the words from `start` in the text. A number and its unit, as in `7 days`, make one word. */
void line_split(Line *line, size_t start);

/* "" past the last. */
const char *line_word(const Line *line, guint index);

/* The text from that word on, with its spaces as they were. */
const char *line_from_word(const Line *line, guint index);

/* If the line is one long name, whose figures a tool has put in the next, this takes that one in. */
void line_unwrap(Line *line);

/* Whether the text begins with one of the NULL-terminated `prefixes`. */
bool line_begins(const Line *line, const char *const *prefixes);

/* For a line above the first header. It fails if that looks like a row, which must not go unnoticed. */
bool line_pass_over(const Line *line, GError **error);

/* Fails unless the line has that many words. */
bool line_check_width(const Line *line, guint width, GError **error);

/* The name in `Disk quotas for user NAME (uid 5001):`, as the report's own text. */
const char *line_titled_name(const Line *line);

/* Whether it is the name of one of Lustre's servers' disks, such as `scratch-OST002a_UUID`. */
bool is_lustre_target(const char *word);
