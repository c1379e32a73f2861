#include "handlers/pages.h"

#include <string.h>

#include "core/base/embedded.h"

static const struct {
    const char *suffix, *type;
} TYPES[] = {
    {".html", "text/html; charset=utf-8"}, {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},   {".svg", "image/svg+xml"},
    {".json", "application/json"},
};

static const char *type_of(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++)
        if (g_str_has_suffix(name, TYPES[i].suffix))
            return TYPES[i].type;
    return NULL;
}

Reply *pages_answer(const Request *request, const char *path)
{
    if (*path != '/')
        return NULL;
    const char *name = path[1] ? path + 1 : "index.html", *type = type_of(name);
    size_t size;
    const char *bytes = type ? embedded_file("static", name, &size) : NULL;
    if (!bytes)
        return NULL;
    /* Weak, because the same tag stands for the plain and the gzipped bytes. */
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, bytes, (gssize)size);
    g_autofree char *tag = g_strdup_printf("W/\"%s\"", digest);
    bool unchanged = request->if_none_match && strstr(request->if_none_match, digest);
    Reply *reply =
        reply_new(unchanged ? 304 : 200, type, g_string_new_len(bytes, unchanged ? 0 : (gssize)size));
    reply_set_header(reply, "ETag", tag);
    reply_set_header(reply, "Cache-Control", "private, no-cache");
    return reply;
}
