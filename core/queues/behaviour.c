#include "core/queues/behaviour.h"

#include <string.h>

#include "core/queues/context.h"

static bool has_hyperthreads(const json_t *hardware)
{
    size_t index;
    const json_t *kind;
    json_array_foreach(hardware, index, kind)
        if (member_int(kind, "threads_per_core", 1) > 1)
            return true;
    return false;
}

/* Without DenyOnLimit, sbatch takes a job that passes a limit of a QOS or an association. */
static bool accepts_what_cannot_start(const Terms *terms, const json_t *limits)
{
    if (terms_have_flag(terms, "DenyOnLimit") ||
        member_lists(member(terms->setup->qos, member_text(terms->partition, "qos")), "flags", "DenyOnLimit"))
        return false;
    size_t index;
    const json_t *limit;
    json_array_foreach(limits, index, limit)
        if (strcmp(member_text(limit, "scope"), "job") == 0 &&
            strcmp(member_text(limit, "source"), "partition") != 0)
            return true;
    return false;
}

json_t *behaviour_surprises(const Terms *terms, const json_t *limits, const json_t *row,
                            const json_t *hardware)
{
    bool has_gpus = json_array_size(member(row, "gpu_types")) > 0;
    bool sets_memory = member(row, "default_mem_per_cpu_mib") || member(row, "default_mem_per_node_mib") ||
                       member(row, "max_mem_per_cpu_mib") || member(row, "max_mem_per_node_mib");
    const struct {
        const char *name;
        bool holds;
    } surprises[] = {
        {"memory_adds_cpus", member(row, "max_mem_per_cpu_mib") != NULL},
        {"default_time_is_limit", member(row, "time_limit_s") && !member(terms->partition, "default_time_s")},
        /* With GPUs, DefMemPerGPU may be what decides. */
        {"default_memory_is_node", terms->setup->config && !sets_memory && !has_gpus},
        {"gpus_must_be_asked", has_gpus},
        {"whole_nodes", member_is_true(terms->partition, "whole_nodes")},
        {"whole_cores", has_hyperthreads(hardware) && !member_is_true(terms->partition, "whole_nodes")},
        {"over_limit_waits", accepts_what_cannot_start(terms, limits)},
        {"needs_reservation", member_is_true(terms->partition, "needs_reservation")},
    };
    json_t *names = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(surprises); i++)
        if (surprises[i].holds)
            json_array_append_new(names, json_string(surprises[i].name));
    return names;
}

/* Takes `by` over. `modes` may also have GANG or WITHIN in it. */
static json_t *describe_preemption(const char *modes, gint64 grace_s, const char *by_kind, json_t *by)
{
    static const char *const known[] = {"CANCEL", "REQUEUE", "SUSPEND"};
    for (size_t i = 0; modes && json_array_size(by) && i < G_N_ELEMENTS(known); i++)
        if (strstr(modes, known[i]))
            return json_pack("{s:s, s:I, s:s, s:o}", "mode", known[i], "grace_s", (json_int_t)grace_s,
                             "by_kind", by_kind, "by", by);
    json_decref(by);
    return json_null();
}

/* A partition's QOS gives its jobs limits only: preemption goes by the job's own. */
static json_t *preemption_by_qos(const Terms *terms)
{
    const json_t *own = member(terms->setup->qos, terms->qos);
    json_t *by = json_array(), *other;
    const char *name;
    json_object_foreach((json_t *)terms->setup->qos, name, other)
        if (member_lists(other, "preempts", terms->qos))
            json_array_append_new(by, json_string(name));
    return describe_preemption(
        member_text(member(own, "preempt_mode") ? own : terms->setup->config, "preempt_mode"),
        member_int(own, "grace_s", 0), "qos", by);
}

json_t *behaviour_preemption(const Terms *terms, GError **error)
{
    const char *type = member_text(terms->setup->config, "preempt_type");
    if (type && strcmp(type, "partition_prio") != 0)
        return strcmp(type, "qos") == 0 ? preemption_by_qos(terms) : json_null();
    g_autoptr(Query) query =
        queues_query("partition_rivals", terms->setup, member_text(terms->partition, "name"));
    g_autoptr(json_t) rivals = query_object(query, terms->setup->db, error);
    return rivals ? describe_preemption(member_text(terms->partition, "preempt_mode"),
                                        member_int(terms->partition, "grace_s", 0), "partition",
                                        member_ref(rivals, "names"))
                  : NULL;
}
