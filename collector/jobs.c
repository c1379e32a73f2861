/*
 * slurmdbd's usual query leaves out the jobs that never became eligible, and any query leaves out the steps
 * that lie outside its time. So jobs are asked for by the state in which they ended, which finds each once,
 * and those that began before the time are asked for again by id.
 */
#include "collector/jobs.h"

#include "collector/job_record.h"

/* slurmdbd compares each job of the answer with each id of the question. */
enum { IDS_PER_CALL = 5000 };

/* Without DUP, a requeued job's earlier runs are left out. Without NO_TRUNC, times are cut to the question's.
 */
#define WHOLE_RECORDS (JOBCOND_FLAG_DUP | JOBCOND_FLAG_NO_TRUNC | JOBCOND_FLAG_NO_DEFAULT_USAGE)

struct Jobs {
    Session *session;
    gint64 from, to, first_end, last_end;
    GPtrArray *answers;     /* of list_t, which own the records */
    GPtrArray *records;     /* those to be stored */
    GHashTable *expected;   /* keys of jobs that no answer has had */
    GHashTable *incomplete; /* keys of jobs that may lack steps */
};

G_STATIC_ASSERT(sizeof(void *) == sizeof(guint64));

/* An array's own id would bring all of its tasks, so a task goes by both numbers. */
static void *key_new(guint32 number, guint32 task)
{
    return GSIZE_TO_POINTER((guint64)number << 32 | task);
}

/* GLib's hash of a pointer would see only the task. */
static guint hash_key(const void *key)
{
    return (guint)(GPOINTER_TO_SIZE(key) >> 32) * 1000003U + (guint)GPOINTER_TO_SIZE(key);
}

static void *key_of(const slurmdb_job_rec_t *job)
{
    return job_record_is_task(job) ? key_new(job->array_job_id, job->array_task_id)
                                   : key_new(job->jobid, NO_VAL);
}

Jobs *jobs_new(Session *session, gint64 from, gint64 to)
{
    Jobs *jobs = g_new(Jobs, 1);
    *jobs = (Jobs){.session = session,
                   .from = from,
                   .to = to,
                   .answers = g_ptr_array_new_with_free_func((GDestroyNotify)slurm_list_destroy),
                   .records = g_ptr_array_new(),
                   .expected = g_hash_table_new(hash_key, NULL),
                   .incomplete = g_hash_table_new(hash_key, NULL)};
    return jobs;
}

void jobs_free(Jobs *jobs)
{
    g_ptr_array_unref(jobs->answers);
    g_ptr_array_unref(jobs->records);
    g_hash_table_unref(jobs->expected);
    g_hash_table_unref(jobs->incomplete);
    g_free(jobs);
}

void jobs_expect(Jobs *jobs, gint64 number, gint64 task)
{
    if (number > 0 && number < NO_VAL)
        g_hash_table_add(jobs->expected, key_new((guint32)number, task < 0 ? NO_VAL : (guint32)task));
}

/* The answer belongs to `jobs`. */
static list_t *ask(Jobs *jobs, slurmdb_job_cond_t condition, GError **error)
{
    condition.cluster_list = jobs->session->clusters;
    condition.flags |= WHOLE_RECORDS;
    /* Left at zero, it matches no job. */
    condition.db_flags = SLURMDB_JOB_FLAG_NOTSET;
    session_ask(jobs->session, PARTY_ACCOUNTING);
    list_t *answer = slurmdb_jobs_get(jobs->session->accounting, &condition);
    if (answer)
        g_ptr_array_add(jobs->answers, answer);
    else
        session_blame(jobs->session, error);
    return answer;
}

static void keep(Jobs *jobs, const slurmdb_job_rec_t *job)
{
    g_ptr_array_add(jobs->records, (void *)job);
}

static bool is_expected(const Jobs *jobs, const slurmdb_job_rec_t *job)
{
    return g_hash_table_contains(jobs->expected, key_of(job)) ||
           g_hash_table_contains(jobs->expected, key_new(job->jobid, NO_VAL));
}

static void stop_expecting(Jobs *jobs, const slurmdb_job_rec_t *job)
{
    g_hash_table_remove(jobs->expected, key_of(job));
    g_hash_table_remove(jobs->expected, key_new(job->jobid, NO_VAL));
}

bool jobs_fetch_unfinished(Jobs *jobs, GError **error)
{
    slurmdb_job_cond_t condition = {.flags = JOBCOND_FLAG_NO_STEP, .usage_start = jobs->session->began};
    list_t *answer = ask(jobs, condition, error);
    EACH(slurmdb_job_rec_t, job, answer) {
        stop_expecting(jobs, job);
        keep(jobs, job);
    }
    return answer != NULL;
}

static list_t *final_states(void)
{
    static const guint32 flags[] = {JOB_REQUEUE, JOB_RESIZING, JOB_REVOKED};
    list_t *states = slurm_list_create(g_free);
    for (guint32 state = JOB_COMPLETE; state < JOB_END; state++)
        slurm_list_append(states, g_strdup_printf("%u", state));
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        slurm_list_append(states, g_strdup_printf("%u", flags[i]));
    return states;
}

static bool fetch_by_state(Jobs *jobs, GError **error)
{
    g_autoptr(list_t) states = final_states();
    slurmdb_job_cond_t condition = {.state_list = states, .usage_start = jobs->from, .usage_end = jobs->to};
    list_t *answer = ask(jobs, condition, error);
    EACH(slurmdb_job_rec_t, job, answer) {
        jobs->first_end = jobs->first_end ? MIN(jobs->first_end, job->end) : job->end;
        jobs->last_end = MAX(jobs->last_end, job->end);
        stop_expecting(jobs, job);
        if (job->start > 0 && job->start < jobs->from)
            g_hash_table_add(jobs->incomplete, key_of(job));
    }
    EACH(slurmdb_job_rec_t, job, answer)
        if (!g_hash_table_contains(jobs->incomplete, key_of(job)))
            keep(jobs, job);
    return answer != NULL;
}

static slurm_selected_step_t *whole_job(const void *key)
{
    slurm_selected_step_t *job = g_new0(slurm_selected_step_t, 1);
    job->step_id.job_id = (guint32)(GPOINTER_TO_SIZE(key) >> 32);
    job->array_task_id = (guint32)GPOINTER_TO_SIZE(key);
    job->step_id.step_id = job->step_id.step_het_comp = job->het_job_offset = NO_VAL;
    return job;
}

/* An id also brings the job's other runs, and those of older jobs that had it. */
static bool is_wanted(const Jobs *jobs, const slurmdb_job_rec_t *job)
{
    return is_expected(jobs, job) || (g_hash_table_contains(jobs->incomplete, key_of(job)) &&
                                      job->end >= jobs->from && job->end <= jobs->to);
}

static bool fetch_by_id(Jobs *jobs, GError **error)
{
    g_autoptr(GList) keys =
        g_list_concat(g_hash_table_get_keys(jobs->incomplete), g_hash_table_get_keys(jobs->expected));
    for (const GList *key = keys; key;) {
        g_autoptr(list_t) ids = slurm_list_create(g_free);
        for (; key && slurm_list_count(ids) < IDS_PER_CALL; key = key->next)
            slurm_list_append(ids, whole_job(key->data));
        slurmdb_job_cond_t condition = {
            .flags = JOBCOND_FLAG_NO_WHOLE_HETJOB, .step_list = ids, .usage_end = jobs->session->began};
        list_t *answer = ask(jobs, condition, error);
        if (!answer)
            return false;
        EACH(slurmdb_job_rec_t, job, answer)
            if (is_wanted(jobs, job))
                keep(jobs, job);
    }
    return true;
}

bool jobs_fetch_ended(Jobs *jobs, GError **error)
{
    return fetch_by_state(jobs, error) && fetch_by_id(jobs, error);
}

gint64 jobs_first_end(const Jobs *jobs)
{
    return jobs->first_end;
}

gint64 jobs_last_end(const Jobs *jobs)
{
    return jobs->last_end;
}

bool jobs_load(const Jobs *jobs, Loader *loader, gint64 *rejects, GError **error)
{
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    for (guint i = 0; i < jobs->records->len; i++) {
        const slurmdb_job_rec_t *job = jobs->records->pdata[i];
        g_autoptr(GError) fault = NULL;
        Run run;
        if (!job_record_read(jobs->session, job, &run, strings, &fault)) {
            watch_tell(jobs->session->watch, NOTE_REJECT, "job %u of %s was skipped: %s", job->jobid,
                       jobs->session->cluster, fault->message);
            ++*rejects;
        } else if (!loader_add(loader, &run, error)) {
            return false;
        }
        g_string_chunk_clear(strings);
    }
    return true;
}
