#include "core/wait/track.h"

#include "core/base/order.h"

#include <math.h>
#include <string.h>

enum {
    PEAK_SPAN_S = TRACK_MEMORY_S / 2,
    /* Long enough to span the gaps between a user's starts, and short enough to notice a stall. */
    STARTS_FADE_S = 3 * HOUR_S,
    /* Slurm's default PriorityDecayHalfLife. */
    USAGE_FADE_S = WEEK_S,
    /* How many jobs the slow mean spans: ten times the list of recent waits. */
    LEVEL_JOBS = 10 * TRACK_WAITS,
    /* A scheduler's pass takes less, so a job that waited longer was kept back by something. */
    KEPT_BACK_S = 5 * MINUTE_S,
};

static Key key_for(TrackKind kind, const Ask *ask)
{
    Key queue = key_mix(ask->partition, ask->qos), gpu = ask->gpus ? key_mix(ask->gpu_type, 1) : 0;
    /* Slurm records a job that names no number of nodes as asking for one. */
    gint64 nodes = MAX(ask->nodes, 1);
    /* A class spans a factor of 2 in CPUs and of 4 in time. */
    const Key parts[TRACK_KINDS][8] = {
        [BY_PARTITION] = {ask->partition},
        [BY_QUEUE] = {queue},
        [BY_CLASS] = {queue, gpu, g_bit_storage(ask->cpus), g_bit_storage(ask->limit) / 2, nodes == 1},
        [BY_GPU] = {ask->partition, gpu},
        [BY_ACCOUNT] = {ask->account},
        [BY_USER] = {ask->user},
        [BY_USER_QUEUE] = {ask->user, queue},
        [BY_SHAPE] = {ask->user, queue, gpu, ask->cpus, ask->limit, nodes, ask->gpus, ask->memory},
    };
    Key key = kind;
    for (size_t i = 0; i < G_N_ELEMENTS(parts[kind]); i++)
        key = key_mix(key, parts[kind][i]);
    return key;
}

GHashTable *tracks_new(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
}

static bool is_forgotten(const Track *track, gint64 now)
{
    return !track->pending.jobs.length && !track->running.jobs.length &&
           now - track->past.last_event > TRACK_MEMORY_S;
}

const Track *tracks_find(GHashTable *tracks, TrackKind kind, const Ask *ask, gint64 now)
{
    static const Track EMPTY;
    Key key = key_for(kind, ask);
    const Track *track = g_hash_table_lookup(tracks, &key);
    return track && !is_forgotten(track, now) ? track : &EMPTY;
}

static Track *get(GHashTable *tracks, Key key)
{
    Track *track = g_hash_table_lookup(tracks, &key);
    if (!track) {
        track = g_new0(Track, 1);
        track->key = key;
        g_hash_table_insert(tracks, &track->key, track);
    }
    return track;
}

Track *tracks_get(GHashTable *tracks, TrackKind kind, const Ask *ask)
{
    return get(tracks, key_for(kind, ask));
}

static Peak higher(Peak a, Peak b)
{
    return (Peak){MAX(a.jobs, b.jobs), MAX(a.cpus, b.cpus), MAX(a.gpus, b.gpus)};
}

static Peak running_now(const Track *track)
{
    const Load *load = &track->running;
    return (Peak){load->jobs.length, wait_in_range((gint64)load->cpus), wait_in_range((gint64)load->gpus)};
}

static gint64 spans_passed(const Track *track, gint64 now)
{
    return now / PEAK_SPAN_S - track->past.last_event / PEAK_SPAN_S;
}

Peak track_peak(const Track *track, gint64 now)
{
    Peak peak = running_now(track);
    for (gint64 i = 0; i < 2 - spans_passed(track, now); i++)
        peak = higher(peak, track->past.peaks[i]);
    return peak;
}

static double faded(const Track *track, double amount, double half_life, gint64 now)
{
    return amount * exp2((double)(track->past.last_event - now) / half_life);
}

double track_starts_per_second(const Track *track, gint64 now)
{
    return faded(track, track->past.starts, STARTS_FADE_S, now) * G_LN2 / STARTS_FADE_S;
}

double track_usage(const Track *track, gint64 now)
{
    double since = track->running.cpus * (double)(now - track->past.last_event);
    return faded(track, track->past.usage, USAGE_FADE_S, now) + since;
}

void track_advance(Track *track, gint64 now)
{
    Past *past = &track->past;
    if (is_forgotten(track, now))
        *past = (Past){0};
    gint64 passed = spans_passed(track, now);
    if (passed) {
        past->peaks[1] = passed == 1 ? past->peaks[0] : running_now(track);
        past->peaks[0] = running_now(track);
    }
    past->starts = faded(track, past->starts, STARTS_FADE_S, now);
    past->usage = track_usage(track, now);
    past->last_event = now;
}

static Load *count_in(const Queued *job, TrackKind kind, double sign)
{
    Load *load = job->start ? &job->tracks[kind]->running : &job->tracks[kind]->pending;
    double cpus = sign * (double)job->ask.cpus;
    load->cpus += cpus;
    load->gpus += sign * (double)job->ask.gpus;
    load->work_by_limit += cpus * (double)job->ask.limit;
    load->work_by_guess += cpus * (double)job->guess;
    return load;
}

void track_add(Queued *job, TrackKind kind)
{
    job->links[kind] = (GList){.data = job};
    g_queue_push_tail_link(&count_in(job, kind, 1)->jobs, &job->links[kind]);
}

void track_remove(Queued *job, TrackKind kind)
{
    g_queue_unlink(&count_in(job, kind, -1)->jobs, &job->links[kind]);
}

static void push(gint64 *values, size_t room, gint64 value)
{
    memmove(values + 1, values, (room - 1) * sizeof *values);
    values[0] = value;
}

void track_note_start(const Queued *job, TrackKind kind)
{
    Track *track = job->tracks[kind];
    Past *past = &track->past;
    past->peaks[0] = higher(past->peaks[0], running_now(track));
    past->last_start = job->start;
    past->starts++;
    if (!job->eligible)
        return;
    gint64 wait = job->start - job->eligible;
    push(past->waits, TRACK_WAITS, wait);
    past->started++;
    past->level += (log1p((double)wait / MINUTE_S) - past->level) / (double)MIN(past->started, LEVEL_JOBS);
    past->pace = (double)wait / (double)(job->ahead[kind] + 1);
    if (wait > KEPT_BACK_S)
        past->running_at_release = running_now(track).cpus;
}

void track_note_end(const Queued *job, TrackKind kind, gint64 now)
{
    Past *past = &job->tracks[kind]->past;
    push(past->runs, TRACK_RUNS, now - job->start);
    past->ended++;
    past->last_end = now;
}

static double quantile_of(const gint64 *values, gint64 count, double quantile)
{
    gint64 sorted[TRACK_WAITS] = {0};
    for (gint64 i = 0; i < count; i++) {
        gint64 at = i;
        for (; at > 0 && sorted[at - 1] > values[i]; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = values[i];
    }
    return count ? (double)sorted[(int)fmax(ceil(quantile * (double)count) - 1, 0)] : NAN;
}

double track_wait(const Track *track, int last, double quantile)
{
    return quantile_of(track->past.waits, MIN(track->past.started, last), quantile);
}

double track_wait_over(const Track *track, gint64 age)
{
    gint64 longer[TRACK_WAITS], count = 0;
    for (gint64 i = 0; i < MIN(track->past.started, TRACK_WAITS); i++)
        if (track->past.waits[i] > age)
            longer[count++] = track->past.waits[i];
    return quantile_of(longer, count, 0.5);
}

double track_run(const Track *track)
{
    return quantile_of(track->past.runs, MIN(track->past.ended, TRACK_RUNS), 0.5);
}

static void past_wire(Past *past, gint64 now, Wire *wire)
{
    gint64 *times[] = {&past->last_event, &past->last_submit, &past->last_start, &past->last_end};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        wire_number(wire, times[i], 0, now);
    gint64 *amounts[] = {&past->started,       &past->ended,         &past->running_at_release,
                         &past->peaks[0].jobs, &past->peaks[0].cpus, &past->peaks[0].gpus,
                         &past->peaks[1].jobs, &past->peaks[1].cpus, &past->peaks[1].gpus};
    for (size_t i = 0; i < G_N_ELEMENTS(amounts); i++)
        wire_number(wire, amounts[i], 0, WAIT_LARGEST);
    for (gint64 i = 0; i < MIN(past->started, TRACK_WAITS); i++)
        wire_number(wire, &past->waits[i], 0, WAIT_LARGEST);
    for (gint64 i = 0; i < MIN(past->ended, TRACK_RUNS); i++)
        wire_number(wire, &past->runs[i], 0, WAIT_LARGEST);
    double *reals[] = {&past->starts, &past->usage, &past->level, &past->pace};
    for (size_t i = 0; i < G_N_ELEMENTS(reals); i++)
        wire_real(wire, reals[i]);
}

static int compare_keys(const void *a, const void *b)
{
    Key first = (*(Track *const *)a)->key, second = (*(Track *const *)b)->key;
    return COMPARE(first, second);
}

void tracks_wire(GHashTable *tracks, gint64 now, Wire *wire)
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, tracks);
    for (void *track; g_hash_table_iter_next(&iterator, NULL, &track);)
        if (!is_forgotten(track, now))
            g_ptr_array_add(kept, track);
    /* The table's own order differs between releases of GLib. */
    g_ptr_array_sort(kept, compare_keys);

    guint count = wire_count(wire, kept->len);
    for (guint i = 0; i < count && !wire->damaged; i++) {
        Key key = wire->reads ? 0 : ((Track *)kept->pdata[i])->key;
        wire_word(wire, &key);
        past_wire(&get(tracks, key)->past, now, wire);
    }
}
