#include "core/import/reruns.h"

#include <string.h>

#include "core/base/calendar.h"
#include "core/base/order.h"
#include "core/import/marks.h"
#include "core/import/state.h"

/* A job's runs, as they are settled from first to last. */
typedef struct {
    Batch *batch;
    MarkSpan own, of_array;
    gint64 last_instant; /* a later mark is of another job with this id */
    gint64 requeued_at;  /* the last mark that has ended a run */
    const Run *before;
} Job;

static int compare_jobs(const Run *a, const Run *b)
{
    int order = COMPARE(a->job_number, b->job_number);
    order = order ? order : COMPARE(a->task, b->task);
    order = order ? order : COMPARE(label_id(a->cluster), label_id(b->cluster));
    return order ? order : COMPARE(a->job_submit, b->job_submit);
}

/* As an unsigned number, the start of a run that has none comes last. */
static int compare_entries(const void *left, const void *right)
{
    const Run *a = &(*(Entry *const *)left)->run, *b = &(*(Entry *const *)right)->run;
    int order = compare_jobs(a, b);
    return order ? order : COMPARE((guint64)a->start, (guint64)b->start);
}

static void set_end(const Batch *batch, Run *run, const char *state, gint64 end)
{
    run->state = labels_intern(batch->labels, state);
    run->end = end;
}

/* Takes back what an earlier import worked out. */
static void unsettle(const Batch *batch, Run *run)
{
    if (run->submit > run->job_submit && run->eligible == run->submit)
        run->eligible = run->job_submit;
    run->submit = run->job_submit;
    run->next_submit = UNKNOWN;
    if (!run_end_was_recorded(run)) {
        set_end(batch, run, run->start == UNKNOWN ? "PENDING" : "RUNNING", UNKNOWN);
        run->elapsed_s = 0;
    }
}

static const Mark *first_mark(const Job *job, MarkSpan span, const char *state, gint64 from, gint64 to)
{
    for (const Mark *mark = span.first; mark != span.end && mark->at <= MIN(to, job->last_instant); mark++)
        if (mark->at >= from && strcmp(mark->state, state) == 0)
            return mark;
    return NULL;
}

/* The first that ends the job. Of several in one second, the one that is listed first here. */
static const Mark *final_mark(const Job *job, MarkSpan span, gint64 from)
{
    static const char *const states[] = {"CANCELLED", STATE_ENDED, "REVOKED"};
    const Mark *found = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++) {
        const Mark *mark = first_mark(job, span, states[i], from, found ? found->at - 1 : G_MAXINT64);
        found = mark ? mark : found;
    }
    return found;
}

static void end_waiting(const Job *job, Run *run)
{
    gint64 from = job->before ? job->before->start : run->submit;
    const Mark *mark = final_mark(job, job->own, from);
    mark = mark ? mark : final_mark(job, job->of_array, from);
    if (mark)
        set_end(job->batch, run, strcmp(mark->state, STATE_ENDED) == 0 ? "CANCELLED" : mark->state,
                MAX(mark->at, run->submit));
}

/* Only a rerun's mark gives it hours: after a deletion, they are for the record of its end to tell. */
static void end_running(Job *job, Run *run, gint64 next_start)
{
    /* Long after the time limit, a mark is that of a later run, whose start is missing. */
    gint64 latest = run->time_limit_s == UNKNOWN ? G_MAXINT64 : run->start + run->time_limit_s + DAY_S;
    const Mark *mark =
        first_mark(job, job->own, "REQUEUED", MAX(run->start, job->requeued_at + 1), MIN(latest, next_start));
    if (mark) {
        set_end(job->batch, run, "REQUEUED", mark->at);
        run->elapsed_s = run->cpus == UNKNOWN ? 0 : mark->at - run->start;
        job->requeued_at = mark->at;
    } else if (next_start != G_MAXINT64) {
        set_end(job->batch, run, "REQUEUED", run->start);
    } else if ((mark = final_mark(job, job->own, run->start))) {
        set_end(job->batch, run, mark->state, mark->at);
    }
}

/* A script that is told to stop may exit with any status. */
static void blame_deletion(const Job *job, Run *run)
{
    Outcome outcome = state_outcome(run->state);
    if ((outcome == OUTCOME_COMPLETED || outcome == OUTCOME_FAILED) &&
        first_mark(job, job->own, "CANCELLED", run->start, run->end))
        set_end(job->batch, run, "CANCELLED", run->end);
}

static void settle_run(Job *job, Run *run, gint64 next_start)
{
    if (job->before) {
        /* No two runs have the same start, so there is room for a Submit of its own. */
        gint64 left_queue = run->start != UNKNOWN ? run->start : run->end != UNKNOWN ? run->end : G_MAXINT64;
        run->submit = MAX(job->before->submit + 1, MIN(job->before->end, left_queue));
        run->eligible = MAX(run->eligible, run->submit);
    }
    if (run->end == UNKNOWN && run->start == UNKNOWN)
        end_waiting(job, run);
    else if (run->end == UNKNOWN)
        end_running(job, run, next_start);
    else if (run->start != UNKNOWN)
        blame_deletion(job, run);
    job->before = run;
}

/* Leaves one entry for each start at the front of `entries`, and returns how many. */
static guint merge_starts(Batch *batch, Entry **entries, guint count)
{
    guint kept = 0;
    for (guint i = 0; i < count; i++) {
        unsettle(batch, &entries[i]->run);
        if (kept && entries[kept - 1]->run.start == entries[i]->run.start)
            batch_absorb(batch, entries[kept - 1], entries[i]);
        else
            entries[kept++] = entries[i];
    }
    return kept;
}

/* What was said of a job in the queue is out of date once it has started. */
static Entry *take_overtaken(Entry **entries, guint *count)
{
    Entry *last = entries[*count - 1];
    if (*count == 1 || last->run.start != UNKNOWN || last->run.end > entries[*count - 2]->run.start)
        return NULL;
    --*count;
    last->absorbed = true;
    return last;
}

static bool has_incoming(MarkSpan span)
{
    for (const Mark *mark = span.first; mark != span.end; mark++)
        if (mark->incoming)
            return true;
    return false;
}

/* Appends to `waiting` the entry of a run that no record describes. */
static void settle_job(Batch *batch, Entry **entries, guint count, GArray *waiting)
{
    const Run *first = &entries[0]->run;
    Job job = {batch, marks_of(batch, first, first->task), .last_instant = first->job_submit + RUN_FAMILY_S};
    if (first->task >= 0)
        job.of_array = marks_of(batch, first, TASK_REMAINDER);
    count = merge_starts(batch, entries, count);
    const Entry *overtaken = take_overtaken(entries, &count);
    for (guint i = 0; i < count; i++) {
        const Run *next = i + 1 < count ? &entries[i + 1]->run : NULL;
        settle_run(&job, &entries[i]->run,
                   !next                    ? G_MAXINT64
                   : next->start != UNKNOWN ? next->start
                                            : next->end);
    }

    Entry *last = entries[count - 1];
    last->incoming |= has_incoming(job.own) || (overtaken && overtaken->incoming);
    StoredRun *replaced = overtaken ? overtaken->stored : NULL;
    if (strcmp(last->run.state, "REQUEUED") != 0) {
        last->stored = last->stored ? last->stored : replaced;
        return;
    }
    Entry entry = {.run = run_back_in_queue(&last->run), .stored = replaced, .incoming = last->incoming};
    unsettle(batch, &entry.run);
    settle_run(&job, &entry.run, G_MAXINT64);
    g_array_append_val(waiting, entry);
}

void reruns_settle(Batch *batch)
{
    if (!batch->has_reruns)
        return;
    g_autoptr(GPtrArray) sorted = g_ptr_array_sized_new(batch->entries->len);
    for (guint i = 0; i < batch->entries->len; i++) {
        Entry *entry = batch_entry(batch, i);
        entry->absorbed |= entry->run.is_mark;
        if (entry->run.job_submit != UNKNOWN)
            g_ptr_array_add(sorted, entry);
    }
    g_ptr_array_sort(sorted, compare_entries);
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(Entry));
    Entry **entries = (Entry **)sorted->pdata;
    for (guint first = 0, end; first < sorted->len; first = end) {
        for (end = first + 1;
             end < sorted->len && compare_jobs(&entries[first]->run, &entries[end]->run) == 0;)
            end++;
        settle_job(batch, entries + first, end - first, waiting);
    }
    g_array_append_vals(batch->entries, waiting->data, waiting->len);
}
