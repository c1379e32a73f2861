#include "core/import/run_fields.h"

#include "core/base/order.h"

#define NUMBER(column, member, fact, type)                                                                   \
    {                                                                                                        \
        column, offsetof(Run, member), fact, FIELD_NUMBER, type, 0                                           \
    }
#define LABEL(column, member, fact)                                                                          \
    {                                                                                                        \
        column, offsetof(Run, member), fact, FIELD_LABEL, COPY_INT4, 0                                       \
    }
#define TEXT(column, member, fact)                                                                           \
    {                                                                                                        \
        column, offsetof(Run, member), fact, .kind = FIELD_TEXT                                              \
    }
#define USUALLY(other, column, member, fact, kind, type)                                                     \
    {                                                                                                        \
        column, offsetof(Run, member), fact, kind, type, offsetof(Run, other)                                \
    }

G_STATIC_ASSERT(offsetof(Run, cluster) == 0); /* no field usually equals it */

const RunField RUN_FIELDS[] = {
    {"task", offsetof(Run, task), FACT_ID, FIELD_TASK, COPY_INT4, 0},
    NUMBER("job_number", job_number, FACT_ID, COPY_INT8),
    NUMBER("raw_number", raw_number, FACT_RAW_ID, COPY_INT8),
    NUMBER("het_number", het_number, FACT_HET_ID, COPY_INT8),
    NUMBER("het_offset", het_offset, FACT_HET_ID, COPY_INT4),
    NUMBER("submit", submit, FACT_SUBMIT, COPY_INSTANT),
    USUALLY(submit, "eligible", eligible, FACT_ELIGIBLE, FIELD_NUMBER, COPY_INSTANT),
    NUMBER("elapsed_s", elapsed_s, FACT_PROGRESS, COPY_INT4),
    NUMBER("end_time", end, FACT_PROGRESS, COPY_INSTANT),
    NUMBER("start_time", start, FACT_PROGRESS, COPY_INSTANT),
    NUMBER("wait_unknown", wait_unknown, FACT_PROGRESS, COPY_BOOL),
    LABEL("state_id", state, FACT_STATE),
    NUMBER("exit_code", exit_code, FACT_EXIT, COPY_INT2),
    USUALLY(exit_code, "signal", signal, FACT_EXIT, FIELD_NUMBER, COPY_INT2),
    LABEL("user_id", user, FACT_USER),
    LABEL("account_id", account, FACT_ACCOUNT),
    LABEL("unix_group_id", unix_group, FACT_UNIX_GROUP),
    LABEL("partition_id", partition, FACT_PARTITION),
    LABEL("qos_id", qos, FACT_QOS),
    TEXT("name", name, FACT_NAME),
    TEXT("node_list", node_list, FACT_NODE_LIST),
    NUMBER("time_limit_s", time_limit_s, FACT_TIME_LIMIT, COPY_INT4),
    NUMBER("cpus", cpus, FACT_CPUS, COPY_INT4),
    USUALLY(cpus, "asked_cpus", asked_cpus, FACT_ASKED_CPUS, FIELD_NUMBER, COPY_INT4),
    NUMBER("nodes", nodes, FACT_NODES, COPY_INT4),
    NUMBER("memory_mib", memory_mib, FACT_MEMORY, COPY_INT8),
    NUMBER("gpus", gpus, FACT_GPUS, COPY_INT4),
    USUALLY(gpus, "shards", shards, FACT_GPUS, FIELD_NUMBER, COPY_INT4),
    LABEL("gpu_type_id", gpu_type, FACT_GPUS),
    USUALLY(cpus, "billing", billing, FACT_BILLING, FIELD_NUMBER, COPY_INT4),
    USUALLY(nodes, "asked_nodes", asked_nodes, FACT_ASKED_NODES, FIELD_NUMBER, COPY_INT4),
    USUALLY(memory_mib, "asked_memory_mib", asked_memory_mib, FACT_ASKED_MEMORY, FIELD_NUMBER, COPY_INT8),
    USUALLY(gpus, "asked_gpus", asked_gpus, FACT_ASKED_GPUS, FIELD_NUMBER, COPY_INT4),
    USUALLY(gpu_type, "asked_gpu_type_id", asked_gpu_type, FACT_ASKED_GPUS, FIELD_LABEL, COPY_INT4),
    NUMBER("cpu_used_ms", cpu_used_ms, FACT_CPU_USED, COPY_INT8),
    NUMBER("max_rss_kib", max_rss_kib, FACT_MAX_RSS, COPY_INT8),
    NUMBER("total_rss_kib", total_rss_kib, FACT_TOTAL_RSS, COPY_INT8),
    NUMBER("step_tasks", step_tasks, FACT_STEP_TASKS, COPY_INT4),
    LABEL("cluster_id", cluster, FACT_DERIVED),
    TEXT("tasks", tasks, FACT_DERIVED),
    NUMBER("grades", grades, FACT_DERIVED, COPY_INT8),
    NUMBER("job_submit", job_submit, FACT_DERIVED, COPY_INSTANT),
    NUMBER("next_submit", next_submit, FACT_DERIVED, COPY_INSTANT),
    NUMBER("wait_s", wait_s, FACT_DERIVED, COPY_INT4),
    NUMBER("jobs", jobs, FACT_DERIVED, COPY_INT4),
    NUMBER("superseded", superseded, FACT_DERIVED, COPY_BOOL),
};
const size_t RUN_FIELD_COUNT = G_N_ELEMENTS(RUN_FIELDS);

int field_compare(const RunField *field, const Run *a, const Run *b)
{
    if (field_is_text(field))
        return RUN_TEXT(a, field) == RUN_TEXT(b, field) ? 0
                                                        : g_strcmp0(RUN_TEXT(a, field), RUN_TEXT(b, field));
    return COMPARE(RUN_NUMBER(a, field), RUN_NUMBER(b, field));
}

bool run_equal(const Run *a, const Run *b)
{
    for (size_t i = 0; i < RUN_FIELD_COUNT; i++)
        if (field_compare(&RUN_FIELDS[i], a, b) != 0)
            return false;
    return true;
}
