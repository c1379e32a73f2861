/* The guides, filled in with the site's facts. */
#include "handlers/resources.h"

#include "core/advice/opening.h"
#include "core/guides/guides.h"

Reply *get_guides(Call *call, GError **error)
{
    QueuesContext context;
    g_autoptr(Table) table = call_table(call);
    return call_open_queues(call, &context, error) &&
                   guides_tabulate(&context, call_text(call, "q"), table, error)
               ? reply_table(call, table, "guides")
               : NULL;
}

Reply *get_guide(Call *call, GError **error)
{
    QueuesContext context;
    if (!call_open_queues(call, &context, error))
        return NULL;
    const char *format = call_text(call, "format");
    if (!format || g_ascii_strcasecmp(format, "json") == 0) {
        g_autoptr(json_t) guide = guide_describe(&context, call->id, error);
        return guide ? reply_json(guide) : NULL;
    }
    bool as_markdown = g_ascii_strcasecmp(format, "md") == 0;
    /* Markdown is for a manual, which everybody reads. */
    g_autofree char *opening = as_markdown ? g_strdup("") : opening_write(&context, call->id, error);
    GString *text = opening ? guide_write(&context, call->id, as_markdown, opening, error) : NULL;
    const char *type = as_markdown ? "text/markdown; charset=utf-8" : "text/plain; charset=utf-8";
    return text ? reply_new(200, type, text) : NULL;
}
