#include "collector/values.h"

#include <math.h>
#include <string.h>

#include "core/base/calendar.h"
#include "core/base/text.h"
#include "core/cluster/snapshot.h"
#include "core/import/resource_list.h"
#include "core/import/run.h"

json_t *value_count(guint64 count)
{
    return is_set(count) ? json_integer((json_int_t)count) : json_null();
}

json_t *value_int(gint64 count)
{
    return count >= 0 && count <= G_MAXINT32 ? json_integer(count) : json_null();
}

json_t *value_positive(guint64 count)
{
    return count ? value_count(count) : json_null();
}

json_t *value_real(double value)
{
    return value >= 0 && value < NO_VAL - 1.0 ? json_real(rint(value * 1e6) / 1e6) : json_null();
}

json_t *value_minutes(guint32 minutes)
{
    return is_set(minutes) ? json_integer(MIN(minutes * MINUTE_S, G_MAXINT32)) : json_null();
}

json_t *value_instant(time_t time)
{
    return snapshot_instant(is_set((guint64)time) ? time : 0);
}

json_t *value_text(const char *text)
{
    return json_text(text && *text ? text : NULL);
}

json_t *value_take_list(char *list)
{
    json_t *items = snapshot_list(list);
    slurm_xfree((void **)&list);
    return items;
}

static void set_memory(json_t *row, const char *per_cpu, const char *per_node, uint64_t memory)
{
    if (memory < NO_VAL64)
        json_object_set_new(row, memory & MEM_PER_CPU ? per_cpu : per_node,
                            value_positive(memory & ~MEM_PER_CPU));
}

void value_set_memory(json_t *row, uint64_t usual, uint64_t most)
{
    set_memory(row, "default_mem_per_cpu", "default_mem_per_node", usual);
    set_memory(row, "max_mem_per_cpu", "max_mem_per_node", most);
}

bool value_next_tres(const Session *session, const char **list, const char **name, gint64 *count)
{
    while (*list && **list) {
        const char *at = *list;
        *list += strcspn(*list, ",");
        text_skip(list, ',');
        gint64 id;
        /* An unset count is negative, or has more digits than any that is read. */
        if (text_read_digits(&at, &id) && text_skip(&at, '=') && text_read_digits(&at, count) &&
            (*name = name_by_id(session->tres_names, (guint)id)))
            return true;
    }
    return false;
}

gint64 value_tres_count(const Session *session, const char *list, const char *name)
{
    const char *listed;
    for (gint64 count; value_next_tres(session, &list, &listed, &count);)
        if (strcmp(listed, name) == 0)
            return count;
    return UNKNOWN;
}

json_t *value_resources(const char *list)
{
    json_t *resources = json_object();
    resource_list_read(list, resources);
    return resources;
}

json_t *value_gpus(const char *list)
{
    json_t *gpus = json_object();
    resource_list_read_gpus(list, gpus);
    return gpus;
}
