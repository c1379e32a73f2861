/* The rules on where and how jobs are submitted. */
#include <math.h>

#include "core/advice/rules.h"
#include "core/advice/sizing.h"
#include "core/cluster/hardware.h"
#include "core/cluster/purpose.h"
#include "core/planner/script.h"
#include "core/queues/batch_header.h"

/* A partition is for large memory if its nodes have this many times as much as another's. */
#define LARGER_MEMORY 1.5

/* About what a start and an end cost: prolog, epilog, and a turn of the scheduler. */
enum { OVERHEAD_S = 30 };

/* A task of this length makes that overhead small. */
enum { WORTHWHILE_S = 600 };

/* Enough to see whether a job gets going. */
enum { TRIAL_S = 600 };

static JobRequest request_like(const Sample *run)
{
    return (JobRequest){.cpus = run->asked_cpus,
                        .nodes = run->nodes > run->asked_nodes ? 0 : run->asked_nodes,
                        .gpus = MAX(run->gpus, 0),
                        .time_limit_s = run->limit_s,
                        .memory_mib = run->asked_memory_mib / MAX(run->asked_nodes, 1)};
}

static bool advise_partition(Verdict *verdict, const char *partition)
{
    if (partition)
        batch_add_option(verdict->line, "partition", "%s", partition);
    return partition != NULL;
}

/* Those that ran where the latest did. It sets the count and the score. */
static double tally_partition(const Case *of, Verdict *verdict)
{
    double count = 0;
    EACH_RUN(run, of->runs) {
        bool is_there = g_strcmp0(run->partition, of->latest->partition) == 0;
        count += is_there;
        verdict->score += is_there ? sample_cost(run) : 0;
    }
    verdict_set(verdict, "count", count);
    verdict_set(verdict, "cpu_hours", verdict->score);
    return count;
}

static bool is_for_cpus(const char *partition, const json_t *kinds, const void *latest)
{
    Sample moved = *(const Sample *)latest;
    moved.partition = partition;
    return kinds && !hardware_all_have_gpus(kinds) &&
           sample_is_interactive(&moved) == sample_is_interactive(latest);
}

bool judge_no_gpu(const Case *of, Verdict *verdict)
{
    const Sample *latest = of->latest;
    if (latest->gpus != 0 ||
        !hardware_all_have_gpus(places_kinds(of->places, of->family->cluster, latest->partition)))
        return false;
    double count = tally_partition(of, verdict);
    JobRequest request = request_like(latest);
    return count >= (double)of->tuning.runs && count >= of->tuning.threshold * of->runs.count &&
           advise_partition(verdict, places_find(of->places, of->family, &request, is_for_cpus, latest));
}

typedef struct {
    const Sample *latest;
    double own_mib, needed_mib;
} Room;

static bool is_ordinary(const char *partition, const json_t *kinds, const void *data)
{
    const Room *room = data;
    return is_for_cpus(partition, kinds, room->latest) &&
           LARGER_MEMORY * (double)members_most(kinds, "memory_mib") <= room->own_mib &&
           room->needed_mib <= (double)members_most(kinds, "memory_mib");
}

bool judge_big_memory(const Case *of, Verdict *verdict)
{
    const Sample *latest = of->latest;
    const json_t *kinds = places_kinds(of->places, of->family->cluster, latest->partition);
    if (!kinds || latest->gpus != 0 || hardware_all_have_gpus(kinds) || sample_asks_memory_by_cpu(latest))
        return false;
    Sizing sizing = sizing_of(&MEMORY_DIMENSION, of->runs, G_MAXINT64);
    JobRequest request = request_like(latest);
    request.memory_mib = MIN(request.memory_mib, sizing.advised);
    const Room room = {latest, (double)kinds_least(kinds, "memory_mib"), sizing.most / of->tuning.threshold};
    if (!request.memory_mib || sizing.count < of->tuning.runs ||
        tally_partition(of, verdict) < (double)of->tuning.runs ||
        !advise_partition(verdict, places_find(of->places, of->family, &request, is_ordinary, &room)))
        return false;
    verdict_set(verdict, "used_mib", sizing.most);
    script_add_memory(verdict->line, "mem", request.memory_mib);
    return true;
}

static bool is_for_trials(const char *partition, const json_t *kinds, const void *latest)
{
    return partition_purpose(partition) == PURPOSE_DEBUGGING &&
           (((const Sample *)latest)->gpus > 0 || !hardware_all_have_gpus(kinds));
}

static bool mostly_failed(Runs runs, gint64 number)
{
    int balance = 0;
    EACH_RUN(run, runs)
        balance += run->number != number ? 0 : run->outcome == OUTCOME_FAILED ? 1 : -1;
    return balance > 0;
}

/* An array whose tasks fail is one mistake, and one in which a few fail is none. */
bool judge_fast_failures(const Case *of, Verdict *verdict)
{
    double submissions = 0, failed = 0, waited_s = 0;
    gint64 last_seen = -1, last_judged = -1;
    EACH_RUN(run, of->runs) {
        bool counts = run->outcome == OUTCOME_FAILED && (double)run->elapsed_s < of->tuning.threshold &&
                      run->purpose != PURPOSE_DEBUGGING && run->number != last_judged;
        submissions += run->number != last_seen;
        last_seen = run->number;
        last_judged = counts ? run->number : last_judged;
        if (!counts || !mostly_failed(of->runs, run->number))
            continue;
        failed++;
        waited_s += (double)run->wait_s;
    }
    if (failed < (double)of->tuning.runs || 3 * failed < submissions)
        return false;
    verdict_set(verdict, "count", submissions);
    verdict_set(verdict, "cut", failed);
    verdict_set(verdict, "within_s", of->tuning.threshold);
    verdict_set(verdict, "waited_s", ceil(waited_s / MINUTE_S) * MINUTE_S);
    verdict->variant = waited_s < failed * MINUTE_S ? "no_wait" : NULL;
    verdict->score = failed + waited_s / HOUR_S;
    const JobRequest trial = {.cpus = 1, .gpus = of->latest->gpus > 0, .time_limit_s = TRIAL_S};
    advise_partition(verdict, places_find(of->places, of->family, &trial, is_for_trials, of->latest));
    verdict_advise_time(verdict, TRIAL_S);
    return true;
}

/* The threshold is of one CPU, which a session that uses its GPU keeps busy too. */
bool judge_idle_sessions(const Case *of, Verdict *verdict)
{
    double idle = 0, cpu_hours = 0;
    EACH_RUN(run, of->runs) {
        if (!sample_is_interactive(run) || run->outcome != OUTCOME_TIMED_OUT || !run->cpu_used_ms ||
            run->elapsed_s < 2 * HOUR_S || run->limit_s > of->latest->limit_s ||
            (double)run->cpu_used_ms / 1000 > of->tuning.threshold * (double)run->elapsed_s)
            continue;
        idle++;
        cpu_hours += (double)(run->cpus * run->elapsed_s) / HOUR_S;
        verdict->score += sample_cost(run) / 2;
    }
    if (idle < (double)of->tuning.runs)
        return false;
    verdict_set(verdict, "count", of->runs.count);
    verdict->variant = sample_is_shell(of->latest) ? "shell" : NULL;
    verdict_set(verdict, "cut", idle);
    verdict_set(verdict, "cpu_hours", cpu_hours);
    verdict_set(verdict, "asked_s", (double)of->latest->limit_s);
    verdict_advise_time(verdict, TIME_DIMENSION.round_up((double)of->latest->limit_s / 2));
    return true;
}

/* It looks at all the family's runs, as each may be a submission of its own. */
bool judge_short_jobs(const Case *of, Verdict *verdict)
{
    Runs all = of->all;
    double completed = 0, brief = 0, seconds = 0, of_latest = 0, brief_of_late = 0, latest_s = 0;
    EACH_RUN(run, all) {
        bool is_brief = run->outcome == OUTCOME_COMPLETED && (double)run->elapsed_s < of->tuning.threshold;
        completed += run->outcome == OUTCOME_COMPLETED;
        brief += is_brief;
        brief_of_late += is_brief && run < of->runs.runs + of->runs.count;
        seconds += is_brief ? (double)MAX(run->elapsed_s, 1) : 0;
        if (run->number != of->latest->number)
            continue;
        of_latest++;
        latest_s += run->outcome == OUTCOME_COMPLETED ? (double)run->elapsed_s : 0;
    }
    bool is_mended = latest_s > 2 * of->tuning.threshold * of_latest;
    if (brief < (double)of->tuning.runs || 2 * brief < completed || !brief_of_late || is_mended)
        return false;
    double inputs = of_latest > 1 ? of_latest : fmin(brief, USUAL_LAST_INDEX),
           each = fmin(ceil(WORTHWHILE_S * brief / seconds / 10) * 10, inputs);
    verdict_set(verdict, "count", all.count);
    verdict_set(verdict, "cut", brief);
    verdict_set(verdict, "within_s", of->tuning.threshold);
    verdict_set(verdict, "each", each);
    verdict_set(verdict, "starts", brief - ceil(brief / each));
    verdict->score = brief * OVERHEAD_S * (double)of->latest->cpus / HOUR_S;
    batch_add_option(verdict->line, "array", "0-%.0f:%.0f", inputs - 1, each);
    return true;
}

bool judge_submit_loops(const Case *of, Verdict *verdict)
{
    Runs all = of->all;
    double longest = 0, length = 0;
    EACH_RUN(run, all) {
        bool follows = run > all.runs && (double)(run[-1].submit - run->submit) <= of->tuning.threshold;
        length = run->task >= 0 ? 0 : follows ? length + 1 : 1;
        longest = fmax(longest, length);
    }
    if (longest < (double)of->tuning.runs || of->latest->task >= 0)
        return false;
    verdict_set(verdict, "count", longest);
    verdict->score = longest / 100;
    verdict_advise_array(verdict, longest);
    return true;
}
