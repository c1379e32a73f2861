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

json_t *member(const json_t *object, const char *name)
{
    json_t *value = name ? json_object_get(object, name) : NULL;
    return json_is_null(value) ? NULL : value;
}

const char *member_text(const json_t *object, const char *name)
{
    return json_string_value(member(object, name));
}

gint64 member_int(const json_t *object, const char *name, gint64 otherwise)
{
    const json_t *value = member(object, name);
    return json_is_number(value) ? (gint64)json_number_value(value) : otherwise;
}

bool member_is_true(const json_t *object, const char *name)
{
    return json_is_true(member(object, name));
}

json_t *member_ref(const json_t *object, const char *name)
{
    json_t *value = member(object, name);
    return value ? json_incref(value) : json_null();
}

bool member_lists(const json_t *object, const char *name, const char *text)
{
    size_t index;
    const json_t *item;
    json_array_foreach(member(object, name), index, item)
        if (text && g_strcmp0(json_string_value(item), text) == 0)
            return true;
    return false;
}
