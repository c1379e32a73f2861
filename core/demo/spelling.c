#include "core/demo/spelling.h"

#include "core/base/zone.h"
#include "core/demo/demo.h"

DemoCell demo_cell(const char *format, ...)
{
    DemoCell result;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

DemoCell demo_instant(gint64 time)
{
    return time ? demo_cell("%" G_GINT64_FORMAT, time) : demo_cell("Unknown");
}

DemoCell demo_day(gint64 now, int days_ago)
{
    g_autoptr(Zone) zone = zone_new(DEMO_TIMEZONE, NULL);
    return demo_cell("%s", day_format((zone ? zone_day(zone, now) : (Day)(now / DAY_S)) - days_ago).text);
}

DemoCell demo_duration(int seconds)
{
    int days = seconds / DEMO_DAY;
    int hours = seconds % DEMO_DAY / DEMO_HOUR;
    int minutes = seconds % DEMO_HOUR / DEMO_MINUTE;
    if (days)
        return demo_cell("%d-%02d:%02d:%02d", days, hours, minutes, seconds % DEMO_MINUTE);
    return demo_cell("%02d:%02d:%02d", hours, minutes, seconds % DEMO_MINUTE);
}

DemoCell demo_tres(const DemoHabit *habit)
{
    const char *type = demo_gpu_types[habit->application->hardware];
    DemoCell gpus =
        type ? demo_cell("gres/gpu:%s=%d,gres/gpu=%d,", type, habit->gpus, habit->gpus) : (DemoCell){""};
    return demo_cell("cpu=%d,%smem=%dG,node=1", habit->cpus, gpus.text, habit->mib / 1024);
}

DemoCell demo_run_id(const DemoJob *job, const DemoRun *run)
{
    return job->tasks > 1 ? demo_cell("%d_%d", job->id, run->task) : demo_cell("%d", job->id);
}

int demo_run_raw_id(const DemoJob *job, const DemoRun *run)
{
    /* Slurm leaves an array's own id to its last task. */
    return job->id + (run->task + 1) % job->tasks;
}

DemoCell demo_backlog_id(const DemoJob *job)
{
    int first = job->backlog.first_task;
    int last = job->tasks - 1;
    if (job->tasks == 1)
        return demo_cell("%d", job->id);
    DemoCell range = first == last ? demo_cell("%d", first) : demo_cell("%d-%d", first, last);
    if (job->throttle)
        return demo_cell("%d_[%s%%%d]", job->id, range.text, job->throttle);
    return demo_cell("%d_[%s]", job->id, range.text);
}
