#include "core/advice/sizing.h"

#include "core/base/order.h"

#include <math.h>

#define LEAST_MARGIN 1.2
/* One array's tasks share their input, so they say little of the next submission. */
#define MARGIN_OF_ONE_SUBMISSION 2.0
#define LARGEST_MARGIN 3.0

/* So few runs that had too little, even with what they asked for, are accidents: a leak, or a hang. */
#define RARE_SHARE 0.05

/* Slurm samples memory every 30 s by default, and a shorter run may have had one look or none. */
enum { SHORTEST_SAMPLED_S = 60 };

typedef struct {
    double up_to, step;
} Step;

static gint64 round_up_by(const Step *steps, double amount)
{
    while (amount > steps->up_to)
        steps++;
    return (gint64)(ceil(amount / steps->step) * steps->step);
}

static gint64 round_up_time(double seconds)
{
    static const Step STEPS[] = {
        {HOUR_S, 10 * MINUTE_S}, {6 * HOUR_S, 30 * MINUTE_S}, {2 * DAY_S, HOUR_S}, {INFINITY, 6 * HOUR_S}};
    return round_up_by(STEPS, seconds);
}

static gint64 round_up_memory(double mib)
{
    static const Step STEPS[] = {{1024, 256}, {2048, 512}, {32768, 1024}, {INFINITY, 4096}};
    return round_up_by(STEPS, mib);
}

/* A session lasts as long as its owner likes. */
static double time_asked(const Sample *run)
{
    return sample_is_interactive(run) ? 0 : (double)run->limit_s;
}

static double time_needed(const Sample *run)
{
    return (double)MAX(run->elapsed_s, 1);
}

/* A job that was given far more than it asked for had whole nodes, and would have them whatever it asked. */
static double memory_asked(const Sample *run)
{
    double given = run->memory_mib > 2 * run->asked_memory_mib && run->nodes == run->asked_nodes
                       ? 0
                       : (double)run->memory_mib;
    return sample_asks_memory_by_cpu(run) ? given / (double)run->cpus : given;
}

/* MaxRSS is one task's peak. Any task may be on any node, so over several each needs as much as the largest.
 */
static double memory_needed(const Sample *run)
{
    /* PBS records only the total. */
    if ((!run->max_rss_kib && !run->total_rss_kib) || run->elapsed_s < SHORTEST_SAMPLED_S)
        return 0;
    gint64 tasks = run->cpus == 1 ? 1 : run->tasks;
    double of_each = (double)run->max_rss_kib * (double)tasks / 1024;
    if (sample_asks_memory_by_cpu(run))
        /* With fewer tasks than nodes, mpirun or ssh has started processes that Slurm did not see. */
        return tasks >= run->nodes ? of_each / (double)run->cpus : 0;
    return run->total_rss_kib ? (double)MAX(run->total_rss_kib, run->max_rss_kib) / 1024 : of_each;
}

const Dimension TIME_DIMENSION = {time_asked, time_needed, OUTCOME_TIMED_OUT, round_up_time, HOUR_S};
const Dimension MEMORY_DIMENSION = {memory_asked, memory_needed, OUTCOME_OUT_OF_MEMORY, round_up_memory,
                                    1024};

/* The wider the needs spread and the fewer submissions show them, the further past the largest the next may
 * be. */
static double margin_for(double most, double median, int submissions)
{
    double least = submissions > 1 ? LEAST_MARGIN : MARGIN_OF_ONE_SUBMISSION;
    return fmin(fmax(pow(most / median, 1 / sqrt(submissions)), least), LARGEST_MARGIN);
}

Sizing sizing_of(const Dimension *dimension, Runs runs, gint64 now)
{
    g_autoptr(GArray) needs = g_array_new(FALSE, FALSE, sizeof(double));
    double longest_cut = 0, most = 0;
    int submissions = 0, cut = 0;
    gint64 last_number = -1;
    runs = runs_of_late(runs);
    EACH_RUN(run, runs) {
        double need = dimension->needed(run);
        if (run->end > now)
            continue;
        cut += run->outcome == dimension->shortage;
        if (run->outcome == dimension->shortage)
            longest_cut = fmax(longest_cut, dimension->asked(run) > 0 ? dimension->asked(run) : INFINITY);
        /* A run that failed or was cancelled needed at least what it had used. */
        most = fmax(most, run->outcome == dimension->shortage ? 0 : need);
        if (need <= 0 || run->outcome != OUTCOME_COMPLETED)
            continue;
        g_array_append_val(needs, need);
        submissions += run->number != last_number;
        last_number = run->number;
    }
    if (!needs->len)
        return (Sizing){0};
    g_array_sort(needs, compare_doubles);
    double largest = g_array_index(needs, double, needs->len - 1);
    double margin = margin_for(largest, g_array_index(needs, double, needs->len / 2), submissions);
    return (Sizing){
        needs->len, longest_cut > largest ? cut : 0, most,
        longest_cut > largest && cut > RARE_SHARE * needs->len ? 0 : dimension->round_up(most * margin)};
}

bool sizing_saves(const Dimension *dimension, const Sizing *sizing, double asked, gint64 least_runs,
                  double share)
{
    /* Less than a fifth is not worth the risk of a change. */
    return asked > dimension->modest && sizing->count >= least_runs && sizing->advised &&
           sizing->most <= share * asked && (double)sizing->advised <= 0.8 * asked;
}
