#include "core/wait/score.h"

#include "core/wait/playback.h"

#include <math.h>

/* The script's, which a test holds this to. */
enum { WINDOW_JOBS = 500, WARM_UP_DIVISOR = 5 };

typedef struct {
    Key queue;
    gint64 by_age[WINDOW_JOBS], by_size[WINDOW_JOBS];
    size_t added;
} Window;

const char *wait_metric_name(WaitMetric metric)
{
    static const char *const NAMES[WAIT_METRICS] = {"mae_min",  "log_error",        "pinball90_min",
                                                    "coverage", "coverage_over_1h", "share_over_1h"};
    return NAMES[metric];
}

static void keep(const WaitArrival *arrival, void *predictions)
{
    const WaitEstimate *estimate = arrival->estimate;
    ((WaitPrediction *)predictions)[arrival->job] = (WaitPrediction){
        wait_quantile(estimate, 0.5), wait_quantile(estimate, WAIT_BOUND_CHANCE), estimate->basis};
}

WaitPrediction *wait_predict_all(const WaitHistory *history, WaitOptions options)
{
    WaitPrediction *predictions = g_new0(WaitPrediction, history->job_count);
    wait_backtest(history, options, keep, predictions);
    return predictions;
}

static void window_add(Window *window, gint64 wait)
{
    gint64 *sorted = window->by_size, *oldest = &window->by_age[window->added % WINDOW_JOBS];
    size_t at = MIN(window->added, WINDOW_JOBS - 1);
    while (window->added >= WINDOW_JOBS && sorted[at] != *oldest)
        at--;
    window->added++;
    /* The gap moves to where the new wait belongs. */
    for (; at > 0 && sorted[at - 1] > wait; at--)
        sorted[at] = sorted[at - 1];
    for (; at + 1 < MIN(window->added, WINDOW_JOBS) && sorted[at + 1] < wait; at++)
        sorted[at] = sorted[at + 1];
    *oldest = sorted[at] = wait;
}

static gint64 window_percentile(const Window *window, size_t percent)
{
    size_t rank = (MIN(window->added, WINDOW_JOBS) * percent + 99) / 100;
    return rank ? window->by_size[rank - 1] : 0;
}

static Window *window_for(GHashTable *windows, const WaitRequest *request)
{
    Key queue = key_mix(key_of(request->partition), key_of(request->qos));
    Window *window = g_hash_table_lookup(windows, &queue);
    if (!window) {
        window = g_new0(Window, 1);
        window->queue = queue;
        g_hash_table_insert(windows, &window->queue, window);
    }
    return window;
}

static void add_losses(double *sums, gint64 waited, gint64 median_s, gint64 p90_s)
{
    double wait = (double)waited, median = (double)median_s, bound = (double)p90_s;
    sums[WAIT_MAE_MIN] += fabs(wait - median) / MINUTE_S;
    sums[WAIT_LOG_ERROR] += fabs(log((median + MINUTE_S) / (wait + MINUTE_S)));
    sums[WAIT_PINBALL_MIN] +=
        fmax(WAIT_BOUND_CHANCE * (wait - bound), (1 - WAIT_BOUND_CHANCE) * (bound - wait)) / MINUTE_S;
    sums[WAIT_COVERAGE] += wait <= bound;
    sums[WAIT_LONG_COVERAGE] += bound > HOUR_S && wait <= bound;
    sums[WAIT_LONG_SHARE] += bound > HOUR_S;
}

static void to_means(double *sums, guint jobs)
{
    double long_bounds = sums[WAIT_LONG_SHARE];
    for (WaitMetric metric = 0; metric < WAIT_METRICS; metric++) {
        double count = metric == WAIT_LONG_COVERAGE ? long_bounds : jobs;
        sums[metric] = count > 0 ? sums[metric] / count : NAN;
    }
}

WaitScore wait_score(const WaitHistory *history, const WaitPrediction *predictions)
{
    guint waited = 0;
    for (guint i = 0; i < history->job_count; i++)
        waited += history->jobs[i].eligible > 0;
    guint warm_up = waited / WARM_UP_DIVISOR, arrived = 0;

    WaitScore score = {0};
    g_autoptr(GHashTable) windows = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    Window all = {0};
    g_autoptr(GArray) events = playback_events(history, WAIT_LARGEST);
    for (guint i = 0; i < events->len; i++) {
        const Event *event = &g_array_index(events, Event, i);
        const WaitJob *job = &history->jobs[event->job];
        if (job->eligible <= 0)
            continue;
        Window *own = window_for(windows, &job->request);
        gint64 wait = job->start > job->eligible ? job->start - job->eligible : 0;
        if (event->kind == EVENT_START) {
            window_add(own, wait);
            window_add(&all, wait);
        } else if (event->kind == EVENT_ARRIVAL && arrived++ >= warm_up && job->start > 0) {
            const Window *window = own->added ? own : &all;
            add_losses(score.baseline, wait, window_percentile(window, 50), window_percentile(window, 90));
            add_losses(score.predictions, wait, predictions[event->job].median_s,
                       predictions[event->job].p90_s);
            score.jobs++;
        }
    }
    to_means(score.predictions, score.jobs);
    to_means(score.baseline, score.jobs);
    for (WaitMetric metric = 0; metric < WAIT_METRICS; metric++)
        score.ratio[metric] = metric < WAIT_LOSSES && score.baseline[metric] > 0
                                  ? score.predictions[metric] / score.baseline[metric]
                                  : NAN;
    return score;
}
