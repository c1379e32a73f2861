/* The jobs that slurmctld has pending, running or suspended. */
#include "collector/parts.h"
#include "collector/values.h"
#include "core/import/cluster/resources.h"
#include "core/import/task_set.h"

/* NULL for a job that is over, which slurmctld lists for some minutes more. */
static const char *state_of(const slurm_job_info_t *job)
{
    uint32_t base = job->job_state & JOB_STATE_BASE;
    if (job->job_state & (JOB_COMPLETING | JOB_REVOKED))
        return NULL;
    return base == JOB_PENDING || base == JOB_RUNNING || base == JOB_SUSPENDED ? slurm_job_state_string(base)
                                                                               : NULL;
}

static char *shown_id(const slurm_job_info_t *job)
{
    if (job->array_task_str)
        return g_strdup_printf("%u_[%s]", job->array_job_id, job->array_task_str);
    if (job->array_task_id != NO_VAL)
        return g_strdup_printf("%u_%u", job->array_job_id, job->array_task_id);
    if (job->het_job_id)
        return g_strdup_printf("%u+%u", job->het_job_id, job->het_job_offset);
    return g_strdup_printf("%u", job->job_id);
}

static void set_id(json_t *row, const slurm_job_info_t *job)
{
    g_autofree char *id = shown_id(job);
    json_object_set_new(row, "id", json_text(id));
    json_object_set_new(row, "raw_number", json_integer(job->job_id));
    g_autoptr(TaskSet) tasks = job->array_task_str ? task_set_new() : NULL;
    if (tasks && task_set_add(tasks, job->array_task_str))
        json_object_set_new(row, "tasks", json_integer(task_set_count(tasks)));
}

static json_t *login_of(Session *session, const slurm_job_info_t *job)
{
    const char *login = session_login(session, job->user_id);
    login = login ? login : name_by_id(session->association_logins, job->assoc_id);
    g_autofree char *number = g_strdup_printf("%u", job->user_id);
    return json_text(login ? login : number);
}

/* The list of TRES has GPUs only where accounting tracks them. */
static json_t *resources_of(const slurm_job_info_t *job, bool is_pending)
{
    json_t *resources =
        value_resources(job->tres_alloc_str && !is_pending ? job->tres_alloc_str : job->tres_req_str);
    g_autoptr(json_t) counted = resources_gpus(resources);
    if (json_object_size(counted))
        return resources;
    g_autoptr(json_t) per_job = value_gpus(job->tres_per_job);
    g_autoptr(json_t) per_node = value_gpus(job->tres_per_node);
    if (json_object_size(per_job))
        resources_add_gpus(resources, per_job, 1);
    else
        resources_add_gpus(resources, per_node, MAX(member_int(resources, "node", 1), 1));
    return resources;
}

static json_t *queue_row(Session *session, const slurm_job_info_t *job, const char *state)
{
    bool is_pending = (job->job_state & JOB_STATE_BASE) == JOB_PENDING;
    json_t *row = json_object(), *partitions = snapshot_list(job->partition);
    set_id(row, job);
    json_object_set_new(row, "login", login_of(session, job));
    json_object_set_new(row, "name", json_text(job->name));
    json_object_set_new(row, "account", value_text(job->account));
    json_object_set_new(row, "qos", value_text(job->qos));
    json_object_set_new(row, "partitions", json_is_array(partitions) ? partitions : json_array());
    json_object_set_new(row, "state", json_string(state));
    json_object_set_new(row, "dependency", value_text(job->dependency));
    json_object_set_new(row, "priority", json_integer(job->priority));
    json_object_set_new(row, "submit", value_instant(job->submit_time));
    json_object_set_new(row, "eligible", value_instant(job->eligible_time));
    json_object_set_new(row, "start_time", value_instant(job->start_time));
    json_object_set_new(row, "time_limit_s", value_minutes(job->time_limit));
    json_object_set_new(row, "resources", resources_of(job, is_pending));
    if (is_pending)
        json_object_set_new(
            row, "reason",
            json_text(job->state_desc ? job->state_desc : slurm_job_state_reason_string(job->state_reason)));
    else
        json_object_set_new(row, "node_list", value_text(job->nodes));
    return row;
}

bool parts_read_queue(Session *session, Snapshot *snapshot, GError **error)
{
    job_info_msg_t *reply = NULL;
    session_ask(session, PARTY_CONTROLLER);
    if (slurm_load_jobs(0, &reply, SHOW_ALL | SHOW_LOCAL) != SLURM_SUCCESS)
        return session_failed(session, error);
    json_t *rows = snapshot_rows(snapshot, PART_QUEUE);
    for (uint32_t i = 0; i < reply->record_count; i++) {
        const slurm_job_info_t *job = &reply->job_array[i];
        const char *state = state_of(job);
        if (state)
            json_array_append_new(rows, queue_row(session, job, state));
        if (state && (job->job_state & JOB_STATE_BASE) != JOB_PENDING)
            g_hash_table_add(session->live_jobs, GUINT_TO_POINTER(job->job_id));
    }
    slurm_free_job_info_msg(reply);
    return true;
}
