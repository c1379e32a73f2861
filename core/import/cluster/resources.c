#include "core/import/cluster/resources.h"

#include <string.h>

#include "core/import/resource_list.h"
#include "core/import/tres.h"

#define ANY_GPU "gres/gpu"
#define TYPED_GPU ANY_GPU ":"

json_t *resources_read(Record *record, const char *names)
{
    json_t *resources = json_object();
    if (!resource_list_read(record_text(record, names), resources))
        record_misfit(record, names, "a list such as cpu=4,mem=8G");
    return resources;
}

json_t *resources_read_gpus(Record *record, const char *names)
{
    json_t *gpus = json_object();
    if (!resource_list_read_gpus(record_text(record, names), gpus))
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
        member_add_count(gpus, key + strlen(TYPED_GPU), json_integer_value(value));
        untyped = MAX(untyped - json_integer_value(value), 0);
    }
    member_add_count(gpus, GPU_TYPE_UNTYPED, untyped);
    return gpus;
}

void resources_add_gpus(json_t *resources, json_t *gpus, gint64 times)
{
    const char *type;
    json_t *value;
    json_object_foreach(gpus, type, value) {
        gint64 count = json_integer_value(value) * MIN(times, MOST_GPUS);
        g_autofree char *key = g_strconcat(TYPED_GPU, type, NULL);
        member_add_count(resources, ANY_GPU, count);
        if (strcmp(type, GPU_TYPE_UNTYPED) != 0)
            member_add_count(resources, key, count);
    }
}
