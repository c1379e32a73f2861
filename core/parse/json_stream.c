#include "core/parse/json_stream.h"

#include <string.h>

#define SPACE " \t\r\n"

struct JsonStream {
    Source *source;
    GString *text;
};

typedef struct {
    gint64 depth;
    bool in_string, escaped, done;
} Scan;

JsonStream *json_stream_new(Source *source)
{
    JsonStream *stream = g_new(JsonStream, 1);
    *stream = (JsonStream){source, g_string_new(NULL)};
    return stream;
}

void json_stream_free(JsonStream *stream)
{
    g_string_free(stream->text, TRUE);
    g_free(stream);
}

/* The next byte that is not white space, or NUL at the end. */
static char peek_mark(JsonStream *stream)
{
    for (Slice ahead; (ahead = source_peek(stream->source)).length;) {
        size_t spaces = strspn(ahead.text, SPACE);
        source_skip(stream->source, spaces);
        if (spaces < ahead.length)
            return ahead.text[spaces];
    }
    return '\0';
}

bool json_stream_ended(JsonStream *stream)
{
    return !peek_mark(stream);
}

bool json_stream_accept(JsonStream *stream, char mark)
{
    if (peek_mark(stream) != mark)
        return false;
    source_skip(stream->source, 1);
    peek_mark(stream);
    return true;
}

static bool fail_at(const JsonStream *stream, gint64 line, const char *cause, GError **error)
{
    return source_check(stream->source, error) &&
           fail(error, ERROR_INPUT, "%s:%" G_GINT64_FORMAT ": %s", source_name(stream->source), line, cause);
}

static bool fail_cut_short(const JsonStream *stream, GError **error)
{
    return fail_at(stream, source_line_number(stream->source),
                   "the JSON is cut short; copy or export it again", error);
}

bool json_stream_expect(JsonStream *stream, char mark, GError **error)
{
    if (json_stream_accept(stream, mark))
        return true;
    if (json_stream_ended(stream))
        return fail_cut_short(stream, error);
    g_autofree char *cause =
        g_strdup_printf("invalid JSON: '%c' expected near '%c'", mark, peek_mark(stream));
    return fail_at(stream, source_line_number(stream->source), cause, error);
}

/* How many of these bytes belong to the value. */
static size_t scan_value(Scan *scan, Slice ahead)
{
    for (size_t i = 0; i < ahead.length; i++) {
        char c = ahead.text[i];
        if (scan->in_string) {
            scan->in_string = scan->escaped || c != '"';
            scan->escaped = !scan->escaped && c == '\\';
        } else if (c == '"') {
            scan->in_string = true;
        } else if (c == '{' || c == '[') {
            scan->depth++;
        } else if (scan->depth == 0 && (c == '}' || c == ']' || c == ',' || c == ':')) {
            scan->done = true;
            return i;
        } else if (c == '}' || c == ']') {
            scan->depth--;
        }
    }
    return ahead.length;
}

json_t *json_stream_value(JsonStream *stream, GError **error)
{
    gint64 line = source_line_number(stream->source);
    g_string_truncate(stream->text, 0);
    for (Scan scan = {0}; !scan.done;) {
        Slice ahead = source_peek(stream->source);
        size_t length = scan_value(&scan, ahead);
        if (ahead.length == 0) {
            fail_cut_short(stream, error);
            return NULL;
        }
        if (stream->text->len + length > JSON_VALUE_LIMIT) {
            fail_at(stream, line, "this JSON value passes the limit of 32 MiB for one job", error);
            return NULL;
        }
        g_string_append_len(stream->text, ahead.text, (gssize)length);
        source_skip(stream->source, length);
    }
    /* Slurm writes 2^64 - 2 for an unset energy, and passes on whatever bytes a job's name has. */
    g_autofree char *valid = g_utf8_make_valid(stream->text->str, (gssize)stream->text->len);
    json_error_t problem;
    json_t *value = json_loads(valid, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &problem);
    if (!value) {
        g_autofree char *cause = g_strconcat("invalid JSON: ", problem.text, NULL);
        fail_at(stream, line + MAX(problem.line, 1) - 1, cause, error);
    }
    return value;
}
