#include "core/base/json.h"

#include "core/base/order.h"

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

json_t *json_amount(double amount)
{
    return json_integer(amount >= (double)G_MAXINT64 ? G_MAXINT64 : (json_int_t)amount);
}

json_t *json_ratio(double part, double whole)
{
    return whole > 0 ? json_real(part / whole) : json_null();
}

typedef struct {
    int (*compare)(const json_t *a, const json_t *b);
} Order;

static int compare_items(const void *a, const void *b, void *order)
{
    return ((Order *)order)->compare(*(json_t *const *)a, *(json_t *const *)b);
}

void json_sort(json_t *list, int (*compare)(const json_t *a, const json_t *b))
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(list); i++)
        g_ptr_array_add(items, json_incref(json_array_get(list, i)));
    g_ptr_array_sort_with_data(items, compare_items, &(Order){compare});
    for (guint i = 0; i < items->len; i++)
        json_array_set_new(list, i, items->pdata[i]);
}

json_t *json_index(const json_t *list, const char *name)
{
    json_t *items = json_object(), *item;
    size_t index;
    json_array_foreach(list, index, item)
        if (member_text(item, name))
            json_object_set(items, member_text(item, name), item);
    return items;
}

void json_truncate(json_t *list, size_t size)
{
    while (json_array_size(list) > size)
        json_array_remove(list, json_array_size(list) - 1);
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

double member_number(const json_t *object, const char *name)
{
    return json_number_value(member(object, name));
}

int member_compare(const json_t *a, const json_t *b, const char *name)
{
    double left = member_number(a, name), right = member_number(b, name);
    return COMPARE(left, right);
}

void members_copy(json_t *object, const json_t *from, const char *const *names)
{
    for (; *names; names++)
        json_object_set_new(object, *names, member_ref(from, *names));
}

bool member_is(const json_t *object, const char *name, const char *text)
{
    return text && g_strcmp0(member_text(object, name), text) == 0;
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

json_t *json_texts(const GPtrArray *texts)
{
    json_t *list = json_array();
    for (guint i = 0; texts && i < texts->len; i++)
        json_array_append_new(list, json_text(texts->pdata[i]));
    return list;
}

json_t *json_day(bool is_known, Day day)
{
    return json_text(is_known ? day_format(day).text : NULL);
}

void member_add_count(json_t *counts, const char *name, gint64 count)
{
    if (count > 0)
        json_object_set_new(counts, name, json_integer(member_int(counts, name, 0) + count));
}

gint64 members_most(const json_t *list, const char *name)
{
    gint64 most = 0;
    for (size_t i = 0; i < json_array_size(list); i++)
        most = MAX(most, member_int(json_array_get(list, i), name, 0));
    return most;
}
