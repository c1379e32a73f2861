#include "core/demo/rules.h"

DemoLedger *demo_ledger_new(guint people)
{
    DemoLedger *ledger;
    return g_malloc0(sizeof *ledger + people * sizeof ledger->people[0]);
}

void demo_ledger_charge(DemoLedger *ledger, const DemoJob *job, const DemoNode *node, int sign)
{
    const DemoHabit *habit = job->habit;
    DemoResources *used = &ledger->nodes[node - demo_nodes];
    used->cpus += sign * habit->cpus;
    used->mib += sign * habit->mib;
    used->gpus += sign * habit->gpus;
    DemoHolding *held = &ledger->people[job->person->number][node->hardware][habit->application->queue];
    held->jobs += sign;
    held->gpus += sign * habit->gpus;
}

gboolean demo_is_interactive(DemoQueue queue)
{
    return queue == DEMO_DEBUG || queue == DEMO_GUI;
}

gboolean demo_has_backlog(const DemoJob *job)
{
    return job->backlog.first_task < job->tasks && !job->backlog.cancelled;
}

gboolean demo_is_throttled(const DemoJob *job)
{
    return job->throttle && job->running >= job->throttle;
}

gboolean demo_is_in_partition(const DemoNode *node, DemoHardware hardware, DemoQueue queue, gint64 ago)
{
    return node->hardware == hardware && (!node->interactive_only || demo_is_interactive(queue)) &&
           (!node->added_ago || ago <= node->added_ago);
}

gboolean demo_may_use(const DemoJob *job, const DemoNode *node, gint64 ago)
{
    const DemoApplication *application = job->habit->application;
    /* In its first second, a new node is kept for the job that was staged to fill it. */
    return demo_is_in_partition(node, application->hardware, application->queue,
                                ago + (job->favourite != node)) &&
           (!node->drained_ago || ago > node->drained_ago) && (!job->insists || job->favourite == node);
}

gboolean demo_fits(const DemoJob *job, const DemoNode *node, DemoResources used)
{
    const DemoHabit *habit = job->habit;
    return used.cpus + habit->cpus <= node->cpus && used.mib + habit->mib <= node->mib &&
           used.gpus + habit->gpus <= node->gpus;
}

gint64 demo_maintenance_start(gint64 now)
{
    return (now / DEMO_DAY + 14) * DEMO_DAY + (gint64)7 * DEMO_HOUR;
}

const char *demo_obstacle(const DemoLedger *ledger, const DemoJob *job, gint64 clock, gint64 now)
{
    const DemoHabit *habit = job->habit;
    const DemoPartition *partition = job->partition;
    const DemoHolding *held =
        &ledger->people[job->person->number][habit->application->hardware][habit->application->queue];
    if (habit->cpus > partition->max_cpus)
        return "QOSMaxCpuPerJobLimit";
    if (demo_is_throttled(job))
        return "JobArrayTaskLimit";
    if (partition->jobs_per_user && held->jobs >= partition->jobs_per_user)
        return "QOSMaxJobsPerUserLimit";
    if (partition->gpus_per_user && held->gpus + habit->gpus > partition->gpus_per_user)
        return "QOSMaxGRESPerUser";
    if (clock + habit->time_limit > demo_maintenance_start(now))
        return "ReqNodeNotAvail, Reserved for maintenance";
    return NULL;
}
