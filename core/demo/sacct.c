#include "core/demo/sacct.h"

#include <inttypes.h>

/* Returned by value, so that a row can be one call of fprintf(). */
typedef struct {
    char text[112];
} Cell;

static const struct {
    const char *job;
    const char *job_exit;
    const char *step;
    const char *step_exit;
} states[] = {
    [DEMO_COMPLETED] = {"COMPLETED", "0:0", "COMPLETED", "0:0"},
    [DEMO_FAILED] = {"FAILED", "1:0", "FAILED", "1:0"},
    [DEMO_CANCELLED] = {"CANCELLED", "0:0", "CANCELLED", "0:15"},
    [DEMO_TIMEOUT] = {"TIMEOUT", "0:0", "CANCELLED", "0:15"},
    [DEMO_OUT_OF_MEMORY] = {"OUT_OF_MEMORY", "0:125", "OUT_OF_MEMORY", "0:125"},
    [DEMO_REQUEUED] = {"REQUEUED", "0:0", "CANCELLED", "0:15"},
    [DEMO_RUNNING] = {"RUNNING", "0:0", "RUNNING", "0:0"},
};

G_GNUC_PRINTF(1, 2) static Cell cell(const char *format, ...)
{
    Cell result;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

static Cell instant(gint64 time)
{
    return time ? cell("%" PRId64, (int64_t)time) : cell("Unknown");
}

static Cell duration(int seconds)
{
    int days = seconds / DEMO_DAY;
    int hours = seconds % DEMO_DAY / DEMO_HOUR;
    int minutes = seconds % DEMO_HOUR / DEMO_MINUTE;
    if (days)
        return cell("%d-%02d:%02d:%02d", days, hours, minutes, seconds % DEMO_MINUTE);
    return cell("%02d:%02d:%02d", hours, minutes, seconds % DEMO_MINUTE);
}

static Cell cpu_time(const DemoRun *run, int cpus)
{
    /* Slurm learns a step's use when the step ends. */
    if (run->fate.state == DEMO_RUNNING)
        return duration(0);
    double used = run->fate.efficiency * run->fate.seconds * cpus;
    int seconds = (int)used;
    if (seconds >= DEMO_HOUR)
        return duration(seconds);
    return cell("%02d:%02d.%03d", seconds / DEMO_MINUTE, seconds % DEMO_MINUTE,
                (int)((used - seconds) * 1000));
}

static Cell tres(const DemoHabit *habit)
{
    const char *type = demo_gpu_types[habit->application->hardware];
    Cell gpus = type ? cell("gres/gpu:%s=%d,gres/gpu=%d,", type, habit->gpus, habit->gpus) : (Cell){""};
    return cell("cpu=%d,%smem=%dG,node=1", habit->cpus, gpus.text, habit->mib / 1024);
}

static Cell state(const DemoJob *job, DemoState value)
{
    if (value == DEMO_CANCELLED)
        return cell("%s by %d", states[value].job, job->person->uid);
    return cell("%s", states[value].job);
}

/* The columns from Cluster to ReqTRES, which all the rows of a job share but not its steps. */
static void write_request(FILE *out, const DemoJob *job, const Cell *resources)
{
    const DemoHabit *habit = job->habit;
    const char *group = job->person->group->name;
    (void)fprintf(out, DEMO_CLUSTER "|%s|%s|%s|%s|normal|%s|%d|%dG|billing=%d,%s|", job->person->login, group,
                  group, habit->partition->name, duration(habit->time_limit).text, habit->cpus,
                  habit->mib / 1024, habit->cpus, resources->text);
}

static void write_run(FILE *out, const DemoJob *job, const DemoRun *run, const Cell *resources)
{
    const DemoHabit *habit = job->habit;
    DemoState outcome = run->fate.state;
    Cell id = job->tasks > 1 ? cell("%d_%d", job->id, run->task) : cell("%d", job->id);
    /* Slurm leaves an array's own id to its last task. */
    int raw_id = job->id + (run->task + 1) % job->tasks;
    Cell start = instant(run->start);
    Cell end = instant(outcome == DEMO_RUNNING ? 0 : run->start + run->fate.seconds);
    Cell span = cell("%s|%s|%s", start.text, end.text, duration(run->fate.seconds).text);
    Cell used = cpu_time(run, habit->cpus);
    Cell peak = outcome == DEMO_RUNNING ? (Cell){""} : cell("%dK", run->fate.peak_kib);

    (void)fprintf(out, "%s|%d|", id.text, raw_id);
    write_request(out, job, resources);
    (void)fprintf(out, "%s|%s|%s|%s|%s|1|%d|billing=%d,%s|%s||%s|%s\n", state(job, outcome).text,
                  states[outcome].job_exit, instant(run->submit).text, instant(run->eligible).text, span.text,
                  habit->cpus, habit->cpus, resources->text, used.text, run->node->name, habit->name);

    (void)fprintf(out, "%s.batch|%d.batch|" DEMO_CLUSTER "|||%s||||%d|||", id.text, raw_id,
                  job->person->group->name, habit->cpus);
    (void)fprintf(out, "%s|%s|%s|%s|%s|1|%d|%s|%s|%s|%s|batch\n", states[outcome].step,
                  states[outcome].step_exit, start.text, start.text, span.text, habit->cpus, resources->text,
                  used.text, peak.text, run->node->name);
}

static Cell backlog_id(const DemoJob *job)
{
    int first = job->backlog.first_task;
    int last = job->tasks - 1;
    if (job->tasks == 1)
        return cell("%d", job->id);
    Cell range = first == last ? cell("%d", first) : cell("%d-%d", first, last);
    if (job->throttle)
        return cell("%d_[%s%%%d]", job->id, range.text, job->throttle);
    return cell("%d_[%s]", job->id, range.text);
}

static void write_backlog(FILE *out, const DemoJob *job, const Cell *resources)
{
    const DemoBacklog *backlog = &job->backlog;
    Cell outcome = backlog->cancelled ? state(job, DEMO_CANCELLED) : cell("PENDING");

    (void)fprintf(out, "%s|%d|", backlog_id(job).text, job->id);
    write_request(out, job, resources);
    (void)fprintf(out, "%s|0:0|%s|%s|%s|%s|00:00:00|1|%d||00:00:00||None assigned|%s\n", outcome.text,
                  instant(backlog->submit).text, instant(backlog->eligible).text,
                  backlog->cancelled ? "None" : "Unknown", instant(backlog->cancelled).text, job->habit->cpus,
                  job->habit->name);
}

void demo_sacct_write_header(FILE *out)
{
    (void)fputs(
        "JobID|JobIDRaw|Cluster|User|Group|Account|Partition|QOS|Timelimit|ReqCPUS|ReqMem|ReqTRES|"
        "State|ExitCode|Submit|Eligible|Start|End|Elapsed|NNodes|NCPUS|AllocTRES|TotalCPU|MaxRSS|NodeList|"
        "JobName\n",
        out);
}

void demo_sacct_write_job(FILE *out, const DemoJob *job)
{
    Cell resources = tres(job->habit);
    for (guint i = 0; i < job->runs->len; i++)
        write_run(out, job, &g_array_index(job->runs, DemoRun, i), &resources);
    if (job->backlog.first_task < job->tasks)
        write_backlog(out, job, &resources);
}
