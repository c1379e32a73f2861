#include "handlers/api.h"

#include <gio/gio.h>
#include <string.h>

#include "handlers/call.h"
#include "handlers/pages.h"

/* A smaller body fits a packet as it is. */
enum { WORTH_COMPRESSING = 1024, GZIP_LEVEL = 5 };

static const Route *find_route(const char *path, const char **id)
{
    for (const Route *route = ROUTES; route->path; route++) {
        bool takes_id = g_str_has_suffix(route->path, ID_SEGMENT);
        size_t length = strlen(route->path) - (takes_id ? strlen(ID_SEGMENT) : 0);
        if (strncmp(path, route->path, length) != 0)
            continue;
        *id = takes_id ? path + length : NULL;
        if (takes_id ? **id && !strchr(*id, '/') : !path[length])
            return route;
    }
    return NULL;
}

/* NULL if the method is the route's or, where there is none, a page's. */
static Reply *refuse_method(const Route *route, const char *method)
{
    bool takes_body = route && route_body(route);
    if (takes_body ? strcmp(method, "POST") == 0 : strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0)
        return NULL;
    Reply *refusal = takes_body ? reply_problem(405, "%s takes a body; use POST", route->path)
                                : reply_problem(405, "this service only reads; use GET");
    reply_set_header(refusal, "Allow", takes_body ? "POST" : "GET, HEAD");
    return refusal;
}

static Reply *attempt(Call call, const Route *route, const char *id, const char *query, bool *was_interrupted)
{
    g_autoptr(GError) error = NULL;
    Reply *reply = call_read_target(&call, route, id, query, &error) ? route->handle(&call, &error) : NULL;
    *was_interrupted = call.db && db_was_interrupted(call.db);
    call_clear(&call);
    return reply ? reply : reply_from_error(error);
}

static Reply *answer(const Api *api, const Request *request)
{
    size_t length = strcspn(request->target, "?");
    g_autofree char *path = g_strndup(request->target, length);
    const char *id, *query = request->target + length + (request->target[length] != '\0');
    const Route *route = find_route(path, &id);
    Reply *refusal = refuse_method(route, request->method);
    if (refusal)
        return refusal;
    if (!route) {
        Reply *page = pages_answer(api->settings, request, path);
        return page ? page
                    : reply_problem(
                          404, "there is nothing at %s; " API_PREFIX "/openapi.json lists the routes", path);
    }
    const Call call = {.api = api, .request = request};
    bool was_interrupted;
    g_autoptr(Reply) reply = attempt(call, route, id, query, &was_interrupted);
    /* Nothing writes, so what a standby gave up, or a lost server, can be asked again, perhaps of another. */
    return was_interrupted ? attempt(call, route, id, query, &was_interrupted) : g_steal_pointer(&reply);
}

static void compress(Reply *reply)
{
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, GZIP_LEVEL);
    g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
    g_autoptr(GOutputStream) stream = g_converter_output_stream_new(memory, G_CONVERTER(gzip));
    if (!g_output_stream_write_all(stream, reply->body->str, reply->body->len, NULL, NULL, NULL) ||
        !g_output_stream_close(stream, NULL, NULL))
        return;
    GMemoryOutputStream *result = G_MEMORY_OUTPUT_STREAM(memory);
    g_string_append_len(g_string_truncate(reply->body, 0), g_memory_output_stream_get_data(result),
                        (gssize)g_memory_output_stream_get_data_size(result));
    reply_set_header(reply, "Content-Encoding", "gzip");
}

Reply *api_answer(const Api *api, const Request *request)
{
    Reply *reply = answer(api, request);
    reply_set_header(reply, "Vary", "Accept-Encoding");
    if (request->accepts_gzip && reply->status == 200 && reply->body->len >= WORTH_COMPRESSING)
        compress(reply);
    return reply;
}
