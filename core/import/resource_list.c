#include "core/import/resource_list.h"

#include <string.h>

#include "core/base/text.h"
#include "core/import/tres.h"
#include "core/parse/quantity.h"

static bool read_item(char *item, json_t *resources)
{
    char *value = strrchr(item, '=');
    if (!value || value == item)
        return false;
    *value++ = '\0';
    bool is_size = strcmp(item, "mem") == 0 || strcmp(item, "vmem") == 0 || g_str_has_prefix(item, "bb/");
    double unit = is_size ? MIB : 1, amount;
    const char *end = quantity_read(value, unit, &amount);
    if (!end || *end)
        return false;
    /* What does not fit is Slurm's mark for "not set". */
    gint64 count = quantity_round(amount, unit);
    if (count >= 0)
        json_object_set_new(resources, item, json_integer(count));
    return true;
}

bool resource_list_read(const char *list, json_t *resources)
{
    bool whole = true;
    g_auto(GStrv) items = text_split_list(list);
    for (char **item = items; *item; item++)
        whole &= read_item(*item, resources);
    return whole;
}

/* Brackets hold sockets or indexes, with commas and colons of their own, or the type "(null)". */
static char *without_brackets(const char *text)
{
    GString *plain = g_string_new(NULL);
    for (int depth = 0; text && *text; text++) {
        depth += *text == '(';
        if (depth == 0)
            g_string_append_c(plain, *text);
        depth -= depth > 0 && *text == ')';
    }
    return g_string_free(plain, FALSE);
}

static bool read_gres(const char *item, json_t *gpus)
{
    g_auto(GStrv) words = g_strsplit_set(item, ":/=", -1);
    char **word = words + (strcmp(words[0], "gres") == 0);
    if (g_strcmp0(*word, "gpu") != 0)
        return true;
    const char *type = GPU_TYPE_UNTYPED;
    gint64 count = 1;
    for (word++; *word; word++)
        if (**word && strcmp(*word, "no_consume") != 0 && (word[1] || !quantity_parse_count(*word, &count)))
            type = *word;
    member_add_count(gpus, type, count);
    return json_integer_value(json_object_get(gpus, type)) <= MOST_GPUS;
}

bool resource_list_read_gpus(const char *list, json_t *gpus)
{
    g_autofree char *plain = without_brackets(list);
    g_auto(GStrv) items = text_split_list(plain);
    for (char **item = items; *item; item++)
        if (!read_gres(*item, gpus))
            return false;
    return true;
}
