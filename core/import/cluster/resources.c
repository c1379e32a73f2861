#include "core/import/cluster/resources.h"

#include <string.h>

#include "core/base/text.h"
#include "core/import/quantity.h"
#include "core/import/tres.h"

#define ANY_GPU "gres/gpu"
#define TYPED_GPU ANY_GPU ":"

/* Far above any real count, and low enough that no sum or product of them overflows. */
enum { MOST_GPUS = 1000000 };

static void add(json_t *counts, const char *key, gint64 count)
{
    if (count > 0)
        json_object_set_new(counts, key,
                            json_integer(json_integer_value(json_object_get(counts, key)) + count));
}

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

json_t *resources_read(Record *record, const char *names)
{
    json_t *resources = json_object();
    g_auto(GStrv) items = text_split_list(record_text(record, names));
    for (char **item = items; *item; item++)
        if (!read_item(*item, resources))
            record_misfit(record, names, "a list such as cpu=4,mem=8G");
    return resources;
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
    add(gpus, type, count);
    return json_integer_value(json_object_get(gpus, type)) <= MOST_GPUS;
}

json_t *resources_read_gpus(Record *record, const char *names)
{
    json_t *gpus = json_object();
    g_autofree char *plain = without_brackets(record_text(record, names));
    g_auto(GStrv) items = text_split_list(plain);
    for (char **item = items; *item && !record->fault; item++)
        if (!read_gres(*item, gpus))
            record_misfit(record, names, "a possible number of GPUs");
    return gpus;
}

json_t *resources_gpus(json_t *resources)
{
    json_t *gpus = json_object(), *value;
    const char *key;
    gint64 untyped = json_integer_value(json_object_get(resources, ANY_GPU));
    json_object_foreach(resources, key, value) {
        if (!g_str_has_prefix(key, TYPED_GPU))
            continue;
        add(gpus, key + strlen(TYPED_GPU), json_integer_value(value));
        untyped = MAX(untyped - json_integer_value(value), 0);
    }
    add(gpus, GPU_TYPE_UNTYPED, untyped);
    return gpus;
}

void resources_add_gpus(json_t *resources, json_t *gpus, gint64 times)
{
    const char *type;
    json_t *value;
    json_object_foreach(gpus, type, value) {
        gint64 count = json_integer_value(value) * MIN(times, MOST_GPUS);
        g_autofree char *key = g_strconcat(TYPED_GPU, type, NULL);
        add(resources, ANY_GPU, count);
        if (strcmp(type, GPU_TYPE_UNTYPED) != 0)
            add(resources, key, count);
    }
}
