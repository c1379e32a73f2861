#include "core/import/sacct/json.h"

#include <string.h>

#include "core/import/sacct/json_job.h"
#include "core/parse/json_stream.h"

static bool read_job(Reader *reader, JsonStream *stream, GStringChunk *strings, GError **error)
{
    gint64 line = source_line_number(reader->source);
    g_autoptr(json_t) job = json_stream_value(stream, error);
    if (!job)
        return false;
    Run run;
    g_autoptr(GError) cause = NULL;
    g_string_chunk_clear(strings);
    if (sacct_json_job(job, &run, strings, &cause))
        return reader->emit(reader, &run, error);
    if (run.job_number != UNKNOWN)
        g_prefix_error(&cause, "job %" G_GINT64_FORMAT ": ", run.job_number);
    reader->reject(reader, line, cause->message);
    return true;
}

static bool read_jobs(Reader *reader, JsonStream *stream, GError **error)
{
    g_autoptr(GStringChunk) strings = g_string_chunk_new(512);
    if (json_stream_accept(stream, ']'))
        return true;
    do {
        if (!read_job(reader, stream, strings, error))
            return false;
    } while (json_stream_accept(stream, ','));
    return json_stream_expect(stream, ']', error);
}

/* Slurm exits well even when its query failed, and says so only here. */
static void reject_errors(Reader *reader, const json_t *errors, gint64 line)
{
    size_t index;
    const json_t *item;
    json_array_foreach(errors, index, item) {
        const char *text = json_string_value(json_object_get(item, "description"));
        if (!text || !*text)
            text = json_string_value(json_object_get(item, "error"));
        g_autofree char *cause = g_strconcat("Slurm reported an error: ", text ? text : "no text", NULL);
        reader->reject(reader, line, cause);
    }
}

static bool read_member(Reader *reader, JsonStream *stream, GError **error)
{
    g_autoptr(json_t) key = json_stream_value(stream, error);
    if (!key || !json_stream_expect(stream, ':', error))
        return false;
    if (g_strcmp0(json_string_value(key), "jobs") == 0 && json_stream_accept(stream, '['))
        return read_jobs(reader, stream, error);
    gint64 line = source_line_number(reader->source);
    g_autoptr(json_t) value = json_stream_value(stream, error);
    if (g_strcmp0(json_string_value(key), "errors") == 0)
        reject_errors(reader, value, line);
    return value != NULL;
}

/* One reply, or the bare list that `jq .jobs` leaves. */
static bool read_document(Reader *reader, JsonStream *stream, GError **error)
{
    if (json_stream_accept(stream, '['))
        return read_jobs(reader, stream, error);
    if (!json_stream_expect(stream, '{', error))
        return false;
    if (json_stream_accept(stream, '}'))
        return true;
    do {
        if (!read_member(reader, stream, error))
            return false;
    } while (json_stream_accept(stream, ','));
    return json_stream_expect(stream, '}', error);
}

static bool read_json(Reader *reader, GError **error)
{
    g_autoptr(JsonStream) stream = json_stream_new(reader->source);
    while (!json_stream_ended(stream))
        if (!read_document(reader, stream, error))
            return false;
    return source_check(reader->source, error);
}

/* A title or a comment above the JSON is claimed too, so that the message is about JSON. */
static bool recognises_json(Slice start)
{
    const char *at = start.text + strspn(start.text, " \t\r\n");
    if (g_str_has_prefix(at, "```json") || g_str_has_prefix(at, "//"))
        return strstr(at, "\"jobs\"") != NULL;
    return (*at == '{' || *at == '[') && strchr("\"{}]", at[1 + strspn(at + 1, " \t\r\n")]);
}

const JobFormat SACCT_JSON_FORMAT = {recognises_json, .read = read_json};
