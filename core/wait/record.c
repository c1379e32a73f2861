#include "core/wait/record.h"

#include "core/wait/ask.h"
#include "core/wait/baseline.h"

#include <math.h>

/* Slurm starts a planned job in its next pass. */
enum { PLAN_GRACE_S = MINUTE_S };

void wait_record_clear(WaitRecord *record)
{
    if (record->rows)
        g_array_unref(record->rows);
    *record = (WaitRecord){0};
}

static gint64 period_start(gint64 now)
{
    return MAX(now - WAIT_RECORD_DAYS * (gint64)DAY_S, 1);
}

static guint count_in_period(const WaitHistory *history, gint64 now)
{
    guint count = 0;
    for (guint i = 0; i < history->job_count; i++)
        count += history->jobs[i].eligible >= period_start(now) && history->jobs[i].eligible <= now;
    return count;
}

guint record_job_count(const WaitHistory *history, gint64 now)
{
    guint count = count_in_period(history, now);
    return MIN(count, WAIT_RECORD_JOBS);
}

static WaitRecordRow *row_for(GArray *rows, const char *partition)
{
    guint at = 0;
    while (at < rows->len && g_strcmp0(g_array_index(rows, WaitRecordRow, at).partition, partition) < 0)
        at++;
    if (at == rows->len || g_strcmp0(g_array_index(rows, WaitRecordRow, at).partition, partition) != 0)
        g_array_insert_vals(rows, at, &(WaitRecordRow){.partition = partition}, 1);
    return &g_array_index(rows, WaitRecordRow, at);
}

static double distance(gint64 a, gint64 b)
{
    return fabs((double)a - (double)b);
}

static void count_job(GArray *rows, const WaitJob *job, WaitPrediction ours, WaitPrediction recent,
                      gint64 now)
{
    bool started = job->start > 0 && job->start < now;
    bool planned = job->planned_start > 0;
    bool cancelled = job->start <= 0 && job->end > 0 && job->end < now;
    /* Of a job that has not started, this is the least that it waits. */
    gint64 wait = MAX((started ? job->start : cancelled ? job->end : now) - job->eligible, 0);
    bool held = wait <= ours.p90_s;
    if (held && !started)
        return;
    WaitRecordRow *row = row_for(rows, job->request.partition);
    row->jobs++;
    row->held += held;
    row->recent_held += wait <= recent.p90_s;
    row->planned_jobs += planned;
    row->plan_held += planned && job->eligible + wait - PLAN_GRACE_S <= job->planned_start;
    row->planned_held += planned && held;
    if (!started)
        return;
    row->started++;
    row->error_s += distance(wait, ours.median_s);
    row->recent_error_s += distance(wait, recent.median_s);
    if (!planned)
        return;
    row->planned_started++;
    row->plan_error_s += distance(job->eligible + wait, job->planned_start);
    row->planned_error_s += distance(wait, ours.median_s);
}

WaitRecord record_of(const WaitHistory *history, const GArray *claims, gint64 now)
{
    WaitRecord record = {period_start(now), now, g_array_new(FALSE, FALSE, sizeof(WaitRecordRow))};
    guint all = count_in_period(history, now), first = claims->len - MIN(all, WAIT_RECORD_JOBS);
    if (all > WAIT_RECORD_JOBS)
        record.from = history->jobs[g_array_index(claims, Claim, first).job].eligible;
    g_autofree WaitPrediction *recent = baseline_predict_all(history, now, BASELINE_BY_PARTITION);
    for (guint i = first; i < claims->len; i++) {
        const Claim *claim = &g_array_index(claims, Claim, i);
        count_job(record.rows, &history->jobs[claim->job], claim->prediction, recent[claim->job], now);
    }
    return record;
}
