#include "core/check/gres.h"

#include <string.h>

#include "core/cluster/request.h"
#include "core/parse/quantity.h"

/* `1g.5gb` is a type, and `1g` a count. */
static bool read_count(const char *text, gint64 *count)
{
    double amount;
    const char *end = text[strspn(text, G_CSET_DIGITS)] == '.' ? NULL : quantity_read(text, 1, &amount);
    bool has_unit = end && !g_ascii_isdigit(end[-1]);
    if (!end || (*end && !(has_unit && (!g_ascii_strcasecmp(end, "b") || !g_ascii_strcasecmp(end, "ib")))))
        return false;
    *count = (gint64)MIN(amount, REQUEST_MOST_UNITS);
    return true;
}

static bool add_item(json_t *list, const char *text)
{
    g_auto(GStrv) fields = g_strsplit(text + (g_str_has_prefix(text, "gres:") ? strlen("gres:") : 0), ":", 3);
    guint size = g_strv_length(fields);
    gint64 count = 1;
    bool has_count = size > 1 && read_count(fields[size - 1], &count);
    const char *type = size - has_count > 1 ? fields[1] : NULL;
    /* Slurm takes a word with a digit in front for a count, unless a count follows it. */
    if (!size || (type && !*type) || (size == 3 && !has_count) ||
        (type && !has_count && g_ascii_isdigit(*type)))
        return false;
    if (count)
        json_array_append_new(list, json_pack("{s:o, s:o, s:I}", "name", json_text(fields[0]), "type",
                                              json_text(type), "count", (json_int_t)count));
    return true;
}

json_t *gres_read(const char *text, const char *name)
{
    enum { MOST_ITEMS = 100 };
    g_autoptr(json_t) list = json_array();
    g_auto(GStrv) items = g_strsplit(text, ",", MOST_ITEMS);
    if (!name && g_ascii_strcasecmp(text, "none") == 0)
        return g_steal_pointer(&list);
    for (char **item = items; *item; item++) {
        g_autofree char *whole = name ? g_strconcat(name, ":", *item, NULL) : g_strdup(*item);
        if ((**item || !name) && !add_item(list, whole))
            return NULL;
    }
    return *text || name ? g_steal_pointer(&list) : NULL;
}

json_t *gres_of_node(const char *text)
{
    json_t *list = json_array();
    g_autoptr(GString) item = g_string_new(NULL);
    for (const char *at = text ? text : ""; *at; at += *at == ',') {
        g_string_append_len(g_string_truncate(item, 0), at, (gssize)strcspn(at, ",("));
        at += item->len;
        at += *at == '(' ? strcspn(at, ")") : 0;
        at += *at == ')';
        char *flag = strstr(item->str, ":no_consume");
        if (flag)
            g_string_erase(item, flag - item->str, strlen(":no_consume"));
        add_item(list, item->str);
    }
    return list;
}

gint64 gres_count(const json_t *list, const json_t *wanted)
{
    gint64 sum = 0;
    size_t index;
    const json_t *item;
    json_array_foreach(list, index, item)
        if (member_is(item, "name", member_text(wanted, "name")) &&
            (!member(wanted, "type") || member_is(item, "type", member_text(wanted, "type"))))
            sum += member_int(item, "count", 0);
    return sum;
}
