#include "core/import/day_sums.h"

#include <string.h>

#include "core/import/state.h"
#include "core/import/tres.h"

static const Sum OUTCOME_SUMS[] = {
    [OUTCOME_COMPLETED] = SUM_COMPLETED,
    [OUTCOME_FAILED] = SUM_FAILED,
    [OUTCOME_CANCELLED] = SUM_CANCELLED,
    [OUTCOME_TIMED_OUT] = SUM_TIMED_OUT,
    [OUTCOME_OUT_OF_MEMORY] = SUM_OUT_OF_MEMORY,
    [OUTCOME_OTHER] = SUM_OTHER,
    [OUTCOME_CONTINUED] = SUM_OTHER,
};

/* A day's part of the time from a run's start to its end. */
typedef struct {
    gint64 from, to, span;
} Share;

/* The difference of two running totals, so that the days add up to `total` whatever is rounded. */
static gint64 part_of(gint64 total, Share share)
{
    if (total <= 0 || share.to - share.from == share.span)
        return MAX(total, 0);
    __extension__ __int128 wide = total;
    return (gint64)(wide * share.to / share.span - wide * share.from / share.span);
}

static void add_time(const Run *run, Share share, gint64 *amounts)
{
    gint64 wall_ms = run->elapsed_s * 1000;
    amounts[SUM_WALL_MS] = part_of(wall_ms, share);
    amounts[SUM_CPU_MS] = part_of(wall_ms * run->cpus, share);
    amounts[SUM_GPU_MS] = part_of(wall_ms * run->gpus, share);
    amounts[SUM_NODE_MS] = part_of(wall_ms * run->nodes, share);
    amounts[SUM_BILLING_MS] = part_of(wall_ms * run->billing, share);
    amounts[SUM_SHARD_MS] = part_of(wall_ms * run->shards, share);
    amounts[SUM_CPU_USED_MS] = part_of(run->cpu_used_ms, share);
    amounts[SUM_CPU_MEASURED_MS] = run->cpu_used_ms == UNKNOWN ? 0 : amounts[SUM_CPU_MS];
}

static void add_start(const Run *run, gint64 *amounts)
{
    amounts[SUM_STARTED] = run->jobs;
    if (run->wait_s == UNKNOWN)
        return;
    amounts[SUM_WAITS] = 1;
    amounts[SUM_WAIT_S] = run->wait_s;
    amounts[SUM_SUBMIT_WAIT_S] = run->start - run->submit;
}

static void split_gpus(const Run *run, Day day, Share share, DaySink sink, void *data)
{
    GpuCount item;
    for (const char *mix = run->gpu_type; tres_next_in_mix(&mix, &item);) {
        g_autofree char *type = g_strndup(item.name, (gsize)item.length);
        gint64 amounts[SUMS] = {[SUM_GPU_MS] =
                                    part_of(run->elapsed_s * 1000 * MIN(item.count, run->gpus), share)};
        sink(data, day, type, amounts);
    }
}

void day_sums_of(const Run *run, Zone *zone, DaySink sink, void *data)
{
    bool mixed = run->gpu_type && strchr(run->gpu_type, '=');
    const char *gpu_type = mixed ? GPU_TYPE_MIXED : run->gpu_type;
    sink(data, zone_day(zone, run->submit), gpu_type, (gint64[SUMS]){[SUM_SUBMITTED] = run->jobs});
    if (run->start == UNKNOWN) {
        if (run->end != UNKNOWN)
            sink(data, zone_day(zone, run->end), gpu_type, (gint64[SUMS]){[SUM_NEVER_STARTED] = run->jobs});
        return;
    }

    gint64 end = run_last_known(run);
    Day first = zone_day(zone, run->start), last = zone_day(zone, end);
    Share share = {.span = end - run->start};
    for (Day day = first; day <= last; day++) {
        gint64 amounts[SUMS] = {0};
        share.from = share.to;
        share.to = MIN(end, zone_day_start(zone, day + 1)) - run->start;
        add_time(run, share, amounts);
        if (day == first)
            add_start(run, amounts);
        if (day == last && run->end != UNKNOWN)
            amounts[OUTCOME_SUMS[state_outcome(run->state)]] = run->jobs;
        if (mixed) {
            amounts[SUM_GPU_MS] = 0;
            split_gpus(run, day, share, sink, data);
        }
        sink(data, day, gpu_type, amounts);
    }
}
