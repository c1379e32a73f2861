#include "core/advice/replay.h"

#include <math.h>

#include "core/advice/sizing.h"

typedef struct {
    const char *name;
    const Dimension *dimension;
    RuleId rule;
} Subject;

typedef struct {
    gint64 runs, advised, enough;
    double unused, unused_if_advised, freed;
} Tally;

/* Memory is held for as long as the job runs, and time on each of its CPUs. */
static double weight_of(const Subject *subject, const Sample *run)
{
    if (subject->dimension == &TIME_DIMENSION)
        return (double)run->cpus;
    return (double)run->elapsed_s * (double)(sample_asks_memory_by_cpu(run) ? run->cpus : 1);
}

/* A run that failed or was cancelled would have fitted almost any advice, and so proves nothing. */
static void count_run(const Subject *subject, const Tuning *tuning, const Sizing *sizing, const Sample *run,
                      Tally *tally)
{
    const Dimension *dimension = subject->dimension;
    double asked = dimension->asked(run), needed = dimension->needed(run), advised = (double)sizing->advised;
    bool was_cut = run->outcome == dimension->shortage;
    if (asked <= 0 || (!was_cut && (run->outcome != OUTCOME_COMPLETED || needed <= 0)))
        return;
    double weight = weight_of(subject, run), unused = was_cut ? 0 : fmax(asked - needed, 0) * weight;
    tally->runs++;
    tally->unused += unused;
    if (!tuning->runs || !sizing_saves(dimension, sizing, asked, tuning->runs, tuning->threshold))
        return;
    bool is_enough = !was_cut && needed <= advised;
    tally->advised++;
    tally->enough += is_enough;
    tally->unused_if_advised += unused;
    tally->freed += is_enough ? (asked - advised) * weight : 0;
}

static void replay_family(const Subject *subject, const Tuning *tuning, Runs runs, Tally *tally)
{
    for (guint first = 0, next; first < runs.count; first = next) {
        for (next = first; next < runs.count && runs.runs[next].number == runs.runs[first].number;)
            next++;
        Sizing sizing = sizing_of(subject->dimension, (Runs){runs.runs + next, runs.count - next},
                                  runs.runs[first].submit);
        for (guint i = first; i < next; i++)
            count_run(subject, tuning, &sizing, &runs.runs[i], tally);
    }
}

json_t *replay_advice(const Adviser *adviser)
{
    static const Subject SUBJECTS[] = {{"time", &TIME_DIMENSION, RULE_UNUSED_TIME},
                                       {"memory", &MEMORY_DIMENSION, RULE_UNUSED_MEMORY}};
    json_t *rows = json_array();
    for (const Subject *subject = SUBJECTS; subject < SUBJECTS + G_N_ELEMENTS(SUBJECTS); subject++) {
        Tally tally = {0};
        for (guint i = 0; i < adviser->families.list->len; i++)
            replay_family(subject, &adviser->tunings[subject->rule],
                          family_runs(&adviser->families, adviser->families.list->pdata[i], adviser->buffer),
                          &tally);
        json_array_append_new(
            rows, json_pack("{s:s, s:I, s:I, s:o, s:o, s:o}", "resource", subject->name, "runs",
                            (json_int_t)tally.runs, "advised_runs", (json_int_t)tally.advised, "enough_share",
                            json_ratio((double)tally.enough, (double)tally.advised), "freed_share",
                            json_ratio(tally.freed, tally.unused), "advised_freed_share",
                            json_ratio(tally.freed, tally.unused_if_advised)));
    }
    return rows;
}
