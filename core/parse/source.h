/* A file, gzipped or not, read once from start to end in memory that does not grow with it. */
#pragma once

#include "core/base/error.h"

/* The longest text record. A real one, with a long SubmitLine, is a few KiB. */
enum { SOURCE_RECORD_LIMIT = 1024 * 1024 };

typedef struct Source Source;

/* Not NUL-terminated, and valid only until the next call on its source. */
typedef struct {
    const char *text;
    size_t length;
} Slice;

/* `-` is standard input. A byte-order mark is skipped, and a NUL reads as a space. */
Source *source_open(const char *path, GError **error);
void source_close(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_close)

const char *source_name(const Source *source);

/* How much of the file has been read, from 0 to 1; negative for a pipe. */
double source_progress(const Source *source);

/* A failure ends the input early. Check this before trusting that the end was the end. */
bool source_check(const Source *source, GError **error);

/* Once it has been read: whether its last line lacks a line break. */
bool source_ends_mid_line(const Source *source);

/* Some of the bytes ahead; none at the end. */
Slice source_peek(Source *source);
void source_skip(Source *source, size_t length);

/*
 * The line `ahead` lines on, without its LF, CRLF or CR. False at the end, on a failure, and once
 * the lines before it pass SOURCE_RECORD_LIMIT. A line over that limit is a failure.
 */
bool source_line(Source *source, guint ahead, Slice *line);

/* Moves past lines that source_line() has given. */
void source_drop_lines(Source *source, guint count);

/* The number of the next line, from 1. */
gint64 source_line_number(const Source *source);
