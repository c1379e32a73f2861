#include "core/import/cluster/host_list.h"

#include <string.h>

#include "core/base/text.h"

/* No cluster's names have more ranges, and each one multiplies the ways to try. */
enum { MOST_RANGES = 5 };

/* `ranges` follows a `[`. Numbers are padded with zeros to the width of their range's first. */
static bool ranges_have(const char *ranges, gint64 number, size_t digits, bool is_padded)
{
    do {
        const char *start = ranges;
        gint64 low, high;
        if (!text_read_digits(&ranges, &low))
            return false;
        size_t width = (size_t)(ranges - start);
        high = low;
        if (text_skip(&ranges, '-') && !text_read_digits(&ranges, &high))
            return false;
        if (number >= low && number <= high && (digits == width || (digits > width && !is_padded)))
            return true;
    } while (text_skip(&ranges, ','));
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

bool host_list_has(const char *list, const char *name)
{
    bool in_range = false;
    for (const char *at = list; *at; at++) {
        if ((at == list || (at[-1] == ',' && !in_range)) && item_is(at, name, MOST_RANGES))
            return true;
        in_range = *at == '[' || (in_range && *at != ']');
    }
    return false;
}
