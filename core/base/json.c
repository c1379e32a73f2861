#include "core/base/json.h"

#include <string.h>

static int append_piece(const char *piece, size_t size, void *out)
{
    /* DEL is the one control character that jansson leaves as it is. */
    for (const char *del; (del = memchr(piece, '\x7f', size));
         size -= (size_t)(del + 1 - piece), piece = del + 1)
        g_string_append(g_string_append_len(out, piece, del - piece), "\\u007F");
    g_string_append_len(out, piece, (gssize)size);
    return 0;
}

void json_append(GString *out, const json_t *value)
{
    /* Fifteen digits keep 0.1 from printing as 0.10000000000000001. */
    json_dump_callback(value, append_piece, out,
                       JSON_COMPACT | JSON_ENSURE_ASCII | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}

json_t *json_text(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}
