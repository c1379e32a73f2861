#include "core/import/number_list.h"

#include "core/base/order.h"

NumberList *number_list_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(gint32));
}

/* What takes a number away comes just after it. */
static gint64 rank(const gint32 *item)
{
    return *item < 0 ? 2 * (gint64) ~*item + 1 : 2 * (gint64)*item;
}

static int compare_items(const void *a, const void *b)
{
    return COMPARE(rank(a), rank(b));
}

void number_list_settle(NumberList *list)
{
    g_array_sort(list, compare_items);
    gint32 *items = (gint32 *)(void *)list->data;
    guint kept = 0;
    for (guint i = 0; i < list->len; i++) {
        if (kept && items[kept - 1] == ~items[i])
            kept--;
        else
            items[kept++] = items[i];
    }
    g_array_set_size(list, kept);
}

void number_list_pack(const NumberList *list, GByteArray *packed)
{
    for (guint i = 0; i < list->len; i++)
        varint_append(packed, g_array_index(list, guint32, i));
}
