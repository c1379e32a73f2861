#include "handlers/pages.h"

#include <string.h>

#include "core/base/brand.h"
#include "core/base/embedded.h"

/* An SVG that is opened by itself is a document, in the origin of OnDemand's shell. This one gets no script
 * and an origin of its own, but keeps the styles and bitmaps that drawing programs put in it. */
#define LOGO_POLICY "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"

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

/* Takes `body` over. */
static Reply *reply_file(const Request *request, const char *type, GString *body)
{
    /* Weak, because the same tag stands for the plain and the gzipped bytes. */
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)body->str, body->len);
    g_autofree char *tag = g_strdup_printf("W/\"%s\"", digest);
    bool unchanged = request->if_none_match && strstr(request->if_none_match, digest);
    Reply *reply = reply_new(unchanged ? 304 : 200, type, unchanged ? g_string_truncate(body, 0) : body);
    reply_set_header(reply, "ETag", tag);
    reply_set_header(reply, "Cache-Control", "private, no-cache");
    return reply;
}

/* A file of its own, so that the first paint has the colour, under a policy that allows no inline style. */
static GString *site_style(const char *colour)
{
    GString *style = g_string_new(NULL);
    if (colour) {
        bool light = brand_is_light(colour);
        g_string_printf(style, ":root { --q-site: %s; --q-on-site: %s; --q-behind-site: %s; }\n", colour,
                        light ? "#000000" : "#ffffff", light ? "#ffffff" : "#000000");
    }
    return style;
}

static Reply *reply_logo(const Request *request, const char *path)
{
    g_autoptr(GError) error = NULL;
    const char *type;
    GString *image = brand_read_logo(path, &type, &error);
    if (!image)
        return reply_problem(404, "[site] logo: %s", error->message);
    Reply *reply = reply_file(request, type, image);
    reply_set_header(reply, "Content-Security-Policy", LOGO_POLICY);
    return reply;
}

Reply *pages_answer(const Settings *settings, const Request *request, const char *path)
{
    if (*path != '/')
        return NULL;
    const char *name = path[1] ? path + 1 : "index.html", *type = type_of(name);
    if (strcmp(name, "site.css") == 0)
        return reply_file(request, type, site_style(settings->colour));
    if (strcmp(name, "logo") == 0 && settings->logo)
        return reply_logo(request, settings->logo);
    size_t size;
    const char *bytes = type ? embedded_file("static", name, &size) : NULL;
    return bytes ? reply_file(request, type, g_string_new_len(bytes, (gssize)size)) : NULL;
}
