/* Walks a JSON file of any size by its punctuation, and hands jansson one value at a time. */
#pragma once

#include "core/base/json.h"
#include "core/parse/source.h"

/* A job with ten thousand steps is about this large, and jansson's tree is ten times its text. */
enum { JSON_VALUE_LIMIT = 32 * 1024 * 1024 };

typedef struct JsonStream JsonStream;

JsonStream *json_stream_new(Source *source);
void json_stream_free(JsonStream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonStream, json_stream_free)

/* Whether only white space is left. */
bool json_stream_ended(JsonStream *stream);

/* Moves past `mark` if it comes next. */
bool json_stream_accept(JsonStream *stream, char mark);
bool json_stream_expect(JsonStream *stream, char mark, GError **error);

/* The next value, whose numbers are all reals. The caller owns it. */
json_t *json_stream_value(JsonStream *stream, GError **error);
