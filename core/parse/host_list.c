#include "core/parse/host_list.h"

#include <string.h>

#include "core/base/text.h"

/* No cluster's names have more ranges, and each one multiplies the ways to try. */
enum { MOST_RANGES = 5 };

/* Its numbers are padded with zeros to the width of its first. */
typedef struct {
    gint64 low, high;
    size_t width;
} Range;

/* Reads the range at `*at`, and moves past it and any comma. */
static bool read_range(const char **at, Range *range)
{
    const char *start = *at;
    if (!text_read_digits(at, &range->low))
        return false;
    range->width = (size_t)(*at - start);
    range->high = range->low;
    if (text_skip(at, '-') && !text_read_digits(at, &range->high))
        return false;
    text_skip(at, ',');
    return true;
}

/* `ranges` follows a `[`. */
static bool ranges_have(const char *ranges, gint64 number, size_t digits, bool is_padded)
{
    for (Range range; read_range(&ranges, &range);)
        if (number >= range.low && number <= range.high &&
            (digits == range.width || (digits > range.width && !is_padded)))
            return true;
    return false;
}

static bool item_is(const char *item, const char *name, int ranges_left) /* NOLINT(misc-no-recursion) */
{
    for (; *item && *item != ',' && *item != '['; item++, name++)
        if (*item != *name)
            return false;
    if (*item != '[')
        return !*name;
    const char *end = strchr(item, ']');
    gint64 number = 0;
    for (size_t digits = 1; end && ranges_left && digits < 18 && g_ascii_isdigit(name[digits - 1]);
         digits++) {
        number = number * 10 + (name[digits - 1] - '0');
        if (ranges_have(item + 1, number, digits, *name == '0') &&
            item_is(end + 1, name + digits, ranges_left - 1))
            return true;
    }
    return false;
}

/* NULL after the last. */
static const char *next_item(const char *at)
{
    for (bool in_range = false; *at && (*at != ',' || in_range); at++)
        in_range = *at == '[' || (in_range && *at != ']');
    return *at ? at + 1 : NULL;
}

bool host_list_has(const char *list, const char *name)
{
    for (const char *item = list; item && *item; item = next_item(item))
        if (item_is(item, name, MOST_RANGES))
            return true;
    return false;
}

typedef struct {
    GPtrArray *found;
    guint most;
    GStringChunk *names;
    GString *name; /* so far */
} Expansion;

/* False once there is no use in going on with this item. */
static bool expand(const Expansion *expansion, const char *item,
                   int ranges_left) /* NOLINT(misc-no-recursion) */
{
    size_t plain = strcspn(item, ",[");
    GString *name = g_string_append_len(expansion->name, item, (gssize)plain);
    if (item[plain] != '[') {
        g_ptr_array_add(expansion->found, g_string_chunk_insert_const(expansion->names, name->str));
        return expansion->found->len < expansion->most;
    }
    const char *ranges = item + plain + 1, *end = strchr(ranges, ']');
    size_t length = name->len;
    guint before = expansion->found->len;
    for (Range range; end && ranges_left && read_range(&ranges, &range);)
        for (gint64 number = range.low; number <= range.high; number++) {
            g_string_append_printf(g_string_truncate(name, length), "%0*" G_GINT64_FORMAT, (int)range.width,
                                   number);
            if (!expand(expansion, end + 1, ranges_left - 1))
                return false;
        }
    return expansion->found->len > before;
}

GPtrArray *host_list_expand(const char *list, guint most, GStringChunk *names)
{
    g_autoptr(GString) name = g_string_new(NULL);
    const Expansion expansion = {g_ptr_array_new(), most, names, name};
    for (const char *item = list; item && *item && expansion.found->len < most; item = next_item(item)) {
        g_string_truncate(name, 0);
        expand(&expansion, item, MOST_RANGES);
    }
    return expansion.found;
}
