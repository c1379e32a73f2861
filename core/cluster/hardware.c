#include "core/cluster/hardware.h"

#include "core/parse/host_list.h"
#include "core/store/query.h"

static json_t *rows_of(const char *statement, Db *db, gint64 cluster, GError **error)
{
    g_autoptr(Query) query = query_new(statement);
    query_int(query, "cluster", cluster);
    return query_objects(query, db, error);
}

static bool takes_all(const json_t *maintenance, const json_t *names)
{
    size_t index;
    const json_t *name;
    json_array_foreach(names, index, name)
        if (!host_list_has(member_text(maintenance, "node_list"), json_string_value(name)))
            return false;
    return true;
}

static void add_kind(json_t *hardware, json_t *kind)
{
    json_t *closures = member(hardware, "closures"), *count;
    for (size_t i = json_array_size(closures); i-- > 0;)
        if (!takes_all(json_array_get(closures, i), member(kind, "names")))
            json_array_remove(closures, i);
    json_object_del(kind, "names");
    const char *type;
    json_object_foreach(member(kind, "gpus"), type, count)
        member_add_count(member(hardware, "gpus"), type,
                         json_integer_value(count) * member_int(kind, "nodes", 0));
    json_array_append(member(hardware, "kinds"), kind);
}

json_t *hardware_load(Db *db, gint64 cluster, GError **error)
{
    g_autoptr(json_t) kinds = rows_of("hardware", db, cluster, error);
    g_autoptr(json_t) maintenance = kinds ? rows_of("hardware_maintenance", db, cluster, error) : NULL;
    if (!maintenance)
        return NULL;
    json_t *by_partition = json_object(), *kind;
    size_t index;
    json_array_foreach(kinds, index, kind) {
        const char *name = member_text(kind, "partition");
        if (!member(by_partition, name))
            json_object_set_new(
                by_partition, name,
                json_pack("{s:[], s:{}, s:o}", "kinds", "gpus", "closures", json_copy(maintenance)));
        add_kind(member(by_partition, name), kind);
    }
    return by_partition;
}

gint64 hardware_gpus(const json_t *kind, const char *type)
{
    gint64 sum = 0;
    const char *name;
    json_t *count;
    json_object_foreach(member(kind, "gpus"), name, count)
        sum += !type || g_ascii_strcasecmp(name, type) == 0 ? json_integer_value(count) : 0;
    return sum;
}

const char *hardware_spell_gpu_type(const json_t *hardware, const char *type)
{
    const char *name;
    json_t *count;
    json_object_foreach(member(hardware, "gpus"), name, count)
        if (g_ascii_strcasecmp(name, type) == 0)
            return name;
    return type;
}

bool hardware_is_slice(const char *gpu_type)
{
    return g_pattern_match_simple("*g.*gb*", gpu_type);
}

bool hardware_all_have_gpus(const json_t *kinds)
{
    size_t index;
    const json_t *kind;
    json_array_foreach(kinds, index, kind)
        if (hardware_gpus(kind, NULL) == 0)
            return false;
    return json_array_size(kinds) > 0;
}

gint64 hardware_next_opening(const json_t *hardware, gint64 start, gint64 limit_s)
{
    size_t index;
    const json_t *closure;
    json_array_foreach(member(hardware, "closures"), index, closure)
        if (start + limit_s > member_int(closure, "start", 0))
            start = MAX(start, member_int(closure, "end", 0));
    return start;
}
