#include <math.h>
#include <string.h>

#include "core/import/cluster/readers.h"
#include "core/import/cluster/resources.h"
#include "core/import/job_id.h"
#include "core/import/task_set.h"
#include "core/parse/quantity.h"

/* Far above any job, and low enough that the sums over a queue cannot overflow. */
#define MOST_OF_A_RESOURCE (G_GINT64_CONSTANT(1) << 40)

/* squeue prints a flag in place of the state that it qualifies. A job that is over has no state here. */
static const struct {
    const char *names, *state;
} STATES[] = {
    {"PENDING|PD|REQUEUED|RQ|REQUEUE_HOLD|RH|REQUEUE_FED|RF|RESV_DEL_HOLD|RD|SPECIAL_EXIT|SE|EXPEDITING",
     "PENDING"},
    {"RUNNING|R|CONFIGURING|CF|POWER_UP_NODE|RESIZING|RS|SIGNALING|SI|STOPPED|ST", "RUNNING"},
    {"SUSPENDED|S", "SUSPENDED"},
    {"COMPLETING|CG|COMPLETED|CD|CANCELLED|CA|FAILED|F|TIMEOUT|TO|NODE_FAIL|NF|PREEMPTED|PR|BOOT_FAIL|BF|"
     "DEADLINE|DL|OUT_OF_MEMORY|OOM|REVOKED|RV|STAGE_OUT|SO",
     NULL},
};

static const char *read_state(Record *record)
{
    const char *text = record_text(record, "STATE|ST");
    for (size_t i = 0; text && i < G_N_ELEMENTS(STATES); i++)
        if (record_name_is(text, STATES[i].names))
            return STATES[i].state;
    record_misfit(record, "STATE|ST", "a job's state");
    return NULL;
}

/* Unless SLURM_BITSTR_LEN is set, squeue cuts a long list of tasks anywhere. */
static char *mend_task_list(const char *id)
{
    const char *comma = strrchr(id, ',');
    if (!comma || !strstr(id, "_[") || g_str_has_suffix(id, "]"))
        return g_strdup(id);
    return g_strdup_printf("%.*s,...]", (int)(comma - id), id);
}

static char *array_id(Record *record)
{
    const char *array = record_text(record, "ARRAY_JOB_ID"), *tasks = record_text(record, "ARRAY_TASK_ID");
    if (!array || !tasks)
        return NULL;
    return g_strdup_printf(tasks[strspn(tasks, "0123456789")] ? "%s_[%s]" : "%s_%s", array, tasks);
}

/* The raw id and the one that shows an array's task both have the heading JOBID. */
static void set_id(Record *record, json_t *row)
{
    g_autofree char *shown = NULL;
    gint64 raw = UNKNOWN;
    const Field *field;
    for (int i = 0; (field = record_field(record, "JOBID", i)); i++)
        if (!quantity_parse_count(field->value, &raw) && !shown)
            shown = mend_task_list(field->value);
    if (!shown && !(shown = array_id(record)))
        shown = g_strdup_printf("%" G_GINT64_FORMAT, raw);

    JobId id;
    if (!job_id_parse(shown, &id) || id.is_step) {
        record_fault(record, "JOBID is \"%.80s\", which is not a job's id", shown);
        return;
    }
    json_object_set_new(row, "id", json_text(shown));
    json_object_set_new(row, "raw_number", json_integer(raw == UNKNOWN ? id.number : raw));
    g_autoptr(TaskSet) tasks = task_set_new();
    if (id.tasks && task_set_add(tasks, id.tasks))
        json_object_set_new(row, "tasks", json_integer(task_set_count(tasks)));
}

/* So have the priority and its fraction of the highest possible. */
static json_t *read_priority(Record *record)
{
    const Field *field;
    gint64 priority;
    for (int i = 0; (field = record_field(record, "PRIORITY", i)); i++)
        if (quantity_parse_count(field->value, &priority))
            return json_integer(priority);
    g_autoptr(json_t) fraction = record_fraction(record, "PRIORITY");
    double value = json_real_value(fraction);
    if (value < 0 || value > 1)
        return record_misfit(record, "PRIORITY", "a priority");
    return json_is_real(fraction) ? json_integer(llround(value * G_MAXUINT32)) : json_null();
}

/* Alone among Slurm's commands, squeue leaves out hours that are zero. */
static json_t *read_time_limit(Record *record)
{
    const char *text = record_text(record, "TIME_LIMIT");
    gint64 milliseconds;
    if (text && quantity_parse_duration(text, &milliseconds))
        return json_integer(MIN(milliseconds / 1000, G_MAXINT32));
    return record_seconds(record, "TIME_LIMIT");
}

static void fill_count(Record *record, json_t *resources, const char *resource, const char *names)
{
    g_autoptr(json_t) count = record_count(record, names);
    if (json_is_integer(count) && !json_object_get(resources, resource))
        json_object_set(resources, resource, count);
}

/* MIN_MEMORY is of no use, since it does not say whether it is for a CPU or for a node. */
static json_t *read_resources(Record *record)
{
    json_t *resources = resources_read(record, "TRES_ALLOC");
    for (void *at = json_object_iter(resources); at; at = json_object_iter_next(resources, at))
        if (json_integer_value(json_object_iter_value(at)) > MOST_OF_A_RESOURCE)
            record_misfit(record, "TRES_ALLOC", "what one job can have");
    fill_count(record, resources, "cpu", "CPUS");
    fill_count(record, resources, "node", "NODES");
    g_autoptr(json_t) counted = resources_gpus(resources);
    g_autoptr(json_t) per_job = resources_read_gpus(record, "TRES_PER_JOB");
    g_autoptr(json_t) per_node = resources_read_gpus(record, "TRES_PER_NODE|GRES");
    if (json_object_size(counted))
        return resources;
    if (json_object_size(per_job))
        resources_add_gpus(resources, per_job, 1);
    else
        resources_add_gpus(resources, per_node,
                           MAX(json_integer_value(json_object_get(resources, "node")), 1));
    return resources;
}

static void set_reason_or_nodes(Record *record, json_t *row, bool is_pending)
{
    const char *own = record_text(record, is_pending ? "REASON" : "NODELIST");
    const char *either = record_text(record, "NODELIST(REASON)");
    bool in_brackets = either && *either == '(' && g_str_has_suffix(either, ")");
    g_autofree char *inner = in_brackets ? g_strndup(either + 1, strlen(either) - 2) : NULL;
    if (!own && in_brackets == is_pending)
        own = in_brackets ? inner : either;
    json_object_set_new(row, is_pending ? "reason" : "node_list", json_text(own));
}

void squeue_read_job(Record *record)
{
    const char *state = read_state(record);
    if (!state)
        return;
    json_t *row = json_object(), *partitions = record_list(record, "PARTITION");
    const Field *name = record_field(record, "NAME", 0);
    if (json_is_null(partitions))
        record_fault(record, "PARTITION is empty");
    set_id(record, row);
    json_object_set_new(row, "login", record_name(record, "USER", true));
    json_object_set_new(row, "name", json_text(name ? name->value : NULL));
    json_object_set_new(row, "account", record_name(record, "ACCOUNT", false));
    json_object_set_new(row, "qos", record_name(record, "QOS", false));
    json_object_set_new(row, "partitions", partitions);
    json_object_set_new(row, "state", json_string(state));
    json_object_set_new(row, "dependency", record_string(record, "DEPENDENCY"));
    json_object_set_new(row, "priority", read_priority(record));
    json_object_set_new(row, "submit", record_instant(record, "SUBMIT_TIME"));
    json_object_set_new(row, "eligible", record_instant(record, "ELIGIBLE_TIME"));
    json_object_set_new(row, "start_time", record_instant(record, "START_TIME"));
    json_object_set_new(row, "time_limit_s", read_time_limit(record));
    json_object_set_new(row, "resources", read_resources(record));
    set_reason_or_nodes(record, row, strcmp(state, "PENDING") == 0);
    record_emit(record, PART_QUEUE, row);
}
