#include "server/http/response.h"

#include "server/http/head.h"

enum { NOT_MODIFIED = 304 };

/* Those that response_head() writes itself. */
static const char *const FRAMING[] = {"Connection", "Content-Length", "Content-Type", NULL};

GString *response_head(const Reply *reply)
{
    GString *head = g_string_new(NULL);
    g_string_append_printf(head, "HTTP/1.1 %d %s\r\nConnection: close\r\n", reply->status,
                           reply_reason(reply->status));
    /* A cache would take these for those of the copy that it holds. */
    if (reply->status != NOT_MODIFIED)
        g_string_append_printf(head, "Content-Type: %s\r\nContent-Length: %zu\r\n", reply->content_type,
                               reply->body->len);
    g_string_append_printf(head, "%s\r\n", reply->headers->str);
    return head;
}

static void copy_field(void *name, void *value, void *reply)
{
    if (!g_strv_contains(FRAMING, name))
        reply_set_header(reply, name, value);
}

Reply *response_parse(const GString *bytes)
{
    size_t size = head_size(bytes);
    g_autoptr(Head) head = size ? head_parse(bytes->str, size) : NULL;
    guint64 status, body_size;
    if (!head || !g_ascii_string_to_unsigned(head->start[1], 10, 200, 599, &status, NULL) ||
        !head_body_size(head, &body_size) || body_size != bytes->len - size)
        return NULL;
    const char *type = head_field(head, "Content-Type");
    Reply *reply = reply_new((int)status, g_intern_string(type ? type : "text/plain"),
                             g_string_new_len(bytes->str + size, (gssize)body_size));
    g_hash_table_foreach(head->fields, copy_field, reply);
    return reply;
}
