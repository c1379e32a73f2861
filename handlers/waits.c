/* When a job would start. */
#include "handlers/resources.h"

#include "core/estimator/track_record.h"
#include "core/planner/compare.h"
#include "core/planner/new_job.h"
#include "core/planner/pending_job.h"

Reply *get_wait(Call *call, GError **error)
{
    JobRequest request;
    QueuesContext context;
    g_autoptr(Table) table = call_table(call);
    if (!job_request_read(call->parameters, &request, error) || !call_open_queues(call, &context, error) ||
        !new_job_tabulate(&context, &request, call_text(call, "include") != NULL, table, error))
        return NULL;
    return reply_table(call, table, "wait");
}

Reply *get_job_wait(Call *call, GError **error)
{
    g_autoptr(Selection) selection = call_select(call, SHOWS_ONE_JOB, error);
    if (!selection)
        return NULL;
    QueuesContext context = call_queues(call);
    g_autoptr(Table) table = call_table(call);
    return pending_job_tabulate(&context, selection, call->id, table, error)
               ? reply_table(call, table, "wait")
               : NULL;
}

Reply *get_plan(Call *call, GError **error)
{
    QueuesContext context;
    g_autoptr(Table) table = call_table(call);
    return call_open_queues(call, &context, error) &&
                   compare_tabulate(&context, call_text(call, "compare"), table, error)
               ? reply_table(call, table, "plan")
               : NULL;
}

Reply *get_track_record(Call *call, GError **error)
{
    g_autoptr(Table) table = call_table(call);
    return call_open(call, error) &&
                   track_record_tabulate(call->db, call->scope, call_text(call, "cluster"), table, error)
               ? reply_table(call, table, "track-record")
               : NULL;
}
