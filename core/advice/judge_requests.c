/* The rules on how much a job asks for. */
#include <math.h>

#include "core/advice/rules.h"
#include "core/advice/sizing.h"
#include "core/planner/script.h"
#include "core/queues/batch_header.h"

/* A usual node has so much for each CPU, so memory that is held idle blocks as many CPUs. */
#define MIB_FOR_A_CPU 4096.0

/* A long limit holds nothing, but it keeps a job out of the gaps that backfill would give it. */
#define WORTH_OF_A_LIMIT 0.02

/* A limit of so many times the run fits no gap, and a longer one does no more harm. */
enum { HOPELESS_LIMIT = 10 };

/* What is lost to the network, as a rough guess that only ranks the finding. */
#define WORTH_OF_FEWER_NODES 0.1

/* A shorter run spends much of its time starting up. */
enum { SHORTEST_TIMED_S = 300 };

static double hours_of(const Sample *run)
{
    return (double)run->elapsed_s / HOUR_S;
}

static void set_memory(Verdict *verdict, const Sample *latest, gint64 advised)
{
    verdict->variant = sample_asks_memory_by_cpu(latest) ? "by_cpu" : NULL;
    verdict_set(verdict, "asked_mib", MEMORY_DIMENSION.asked(latest));
    verdict_set(verdict, "advised_mib", (double)advised);
    script_add_memory(verdict->line, verdict->variant ? "mem-per-cpu" : "mem", advised);
}

bool judge_unused_memory(const Case *of, Verdict *verdict)
{
    Sizing sizing = sizing_of(&MEMORY_DIMENSION, of->runs, G_MAXINT64);
    double asked = MEMORY_DIMENSION.asked(of->latest), freed_mib_hours = 0;
    if (!sizing_saves(&MEMORY_DIMENSION, &sizing, asked, of->tuning.runs, of->tuning.threshold))
        return false;
    EACH_RUN(run, of->runs)
        freed_mib_hours += fmax(MEMORY_DIMENSION.asked(run) - (double)sizing.advised, 0) * hours_of(run) *
                           (double)(sample_asks_memory_by_cpu(run) ? run->cpus : 1);
    set_memory(verdict, of->latest, sizing.advised);
    if (!verdict->variant && sample_is_interactive(of->latest) && !sample_is_shell(of->latest))
        verdict->variant = "session";
    verdict_set(verdict, "count", (double)sizing.count);
    verdict_set(verdict, "left_out", (double)sizing.cut);
    verdict_set(verdict, "used_mib", sizing.most);
    verdict_set(verdict, "gib_hours", freed_mib_hours / 1024);
    verdict->score = freed_mib_hours / MIB_FOR_A_CPU;
    return freed_mib_hours >= 1024;
}

/* Counts only runs that asked for as much as the latest: if that asks for more, the owner has mended it. */
static bool find_shortage(const Dimension *dimension, const Case *of, Verdict *verdict)
{
    double asked = dimension->asked(of->latest), alike = 0, cut = 0, cpu_hours = 0;
    EACH_RUN(run, of->runs) {
        bool is_cut = run->outcome == dimension->shortage;
        if (dimension->asked(run) < asked || (!is_cut && run->outcome != OUTCOME_COMPLETED))
            continue;
        alike++;
        cut += is_cut;
        cpu_hours += is_cut ? hours_of(run) * (double)run->cpus : 0;
        verdict->score += is_cut ? sample_cost(run) : 0;
    }
    verdict_set(verdict, "count", alike);
    verdict_set(verdict, "cut", cut);
    verdict_set(verdict, "cpu_hours", cpu_hours);
    return asked > 0 && cut >= (double)of->tuning.runs && cut >= of->tuning.threshold * alike;
}

bool judge_out_of_memory(const Case *of, Verdict *verdict)
{
    if (!find_shortage(&MEMORY_DIMENSION, of, verdict))
        return false;
    const Sample *latest = of->latest;
    gint64 advised = MEMORY_DIMENSION.round_up(2 * MEMORY_DIMENSION.asked(latest));
    gint64 of_node =
        members_most(places_kinds(of->places, of->family->cluster, latest->partition), "memory_mib");
    gint64 nodes = MAX(latest->nodes, 1),
           sharers = sample_asks_memory_by_cpu(latest) ? (latest->cpus + nodes - 1) / nodes : 1;
    if (of_node)
        advised = MIN(advised, of_node / sharers);
    set_memory(verdict, latest, advised);
    if ((double)advised <= MEMORY_DIMENSION.asked(latest)) {
        verdict->variant = verdict->variant ? "by_cpu_at_most" : "at_most";
        json_object_del(verdict->values, "advised_mib");
        g_string_truncate(verdict->line, 0);
    }
    return true;
}

bool judge_unused_time(const Case *of, Verdict *verdict)
{
    Sizing sizing = sizing_of(&TIME_DIMENSION, of->runs, G_MAXINT64);
    double asked = TIME_DIMENSION.asked(of->latest);
    if (!sizing_saves(&TIME_DIMENSION, &sizing, asked, of->tuning.runs, of->tuning.threshold))
        return false;
    EACH_RUN(run, of->runs) {
        Sample freed = *run;
        freed.elapsed_s = CLAMP(run->limit_s - sizing.advised, 0, HOPELESS_LIMIT * run->elapsed_s);
        verdict->score += WORTH_OF_A_LIMIT * sample_cost(&freed);
    }
    verdict_set(verdict, "count", (double)sizing.count);
    verdict_set(verdict, "left_out", (double)sizing.cut);
    verdict_set(verdict, "asked_s", asked);
    verdict_set(verdict, "used_s", ceil(sizing.most / MINUTE_S) * MINUTE_S);
    verdict_set(verdict, "advised_s", (double)sizing.advised);
    verdict_advise_time(verdict, sizing.advised);
    return true;
}

bool judge_timeouts(const Case *of, Verdict *verdict)
{
    if (!find_shortage(&TIME_DIMENSION, of, verdict))
        return false;
    gint64 asked = of->latest->limit_s;
    gint64 allowed = places_time_limit(of->places, of->family),
           twice = TIME_DIMENSION.round_up(2 * (double)asked);
    verdict_set(verdict, "asked_s", (double)asked);
    if (allowed <= asked) {
        verdict->variant = "at_most";
        return true;
    }
    verdict_set(verdict, "advised_s", (double)MIN(twice, allowed));
    verdict_advise_time(verdict, MIN(twice, allowed));
    return true;
}

/*
 * TotalCPU can miss the children of a step that was killed, and all that mpirun or ssh started on other
 * nodes. The CPUs of a job with GPUs rightly idle.
 */
static bool shows_cpu_use(const Sample *run)
{
    return run->outcome == OUTCOME_COMPLETED && run->cpu_used_ms && run->elapsed_s >= SHORTEST_TIMED_S &&
           run->gpus == 0 && (run->nodes == 1 || run->tasks >= run->nodes) && !sample_is_interactive(run);
}

/* For each node: what its runs needed, or else all that it had. 0 if neither is known. */
static gint64 memory_to_keep(const Case *of)
{
    gint64 had = of->latest->memory_mib / MAX(of->latest->nodes, 1);
    gint64 needed = sizing_of(&MEMORY_DIMENSION, of->runs, G_MAXINT64).advised;
    return needed && !sample_asks_memory_by_cpu(of->latest) ? MIN(needed, had) : had;
}

/*
 * Accounting does not say how the CPUs or the memory were asked for, so the lines must hold for any script:
 * beside --ntasks=16, more CPUs for each task would multiply, and memory by the CPU would shrink with them.
 */
static void advise_cpus(const Case *of, bool by_task, double cpus, gint64 memory_mib, Verdict *verdict)
{
    const Sample *latest = of->latest;
    double tasks = (double)MAX(latest->tasks, 1), nodes = (double)MAX(latest->nodes, 1);
    if (latest->tasks <= 1)
        batch_add_option(verdict->line, "ntasks", "%d", 1);
    batch_add_option(verdict->line, by_task ? "cpus-per-task" : "ntasks", "%.0f",
                     by_task ? cpus / tasks : cpus);
    if ((double)memory_mib * nodes > (double)latest->memory_mib * cpus / (double)latest->cpus)
        script_add_memory(verdict->line, "mem", memory_mib);
}

bool judge_idle_cpus(const Case *of, Verdict *verdict)
{
    const Sample *latest = of->latest;
    double count = 0, busiest = 0, hours = 0, asked = (double)latest->asked_cpus;
    EACH_RUN(run, of->runs) {
        if (!shows_cpu_use(run))
            continue;
        count++;
        hours += hours_of(run);
        busiest = fmax(busiest, (double)run->cpu_used_ms / 1000 / (double)run->elapsed_s);
    }
    /* With hyperthreads, one busy thread on each core is full use. */
    const json_t *kinds = places_kinds(of->places, of->family->cluster, latest->partition);
    double threads = (double)MAX(members_most(kinds, "threads_per_core"), 1);
    /* CPUs that Slurm added, for memory or as whole nodes, would stay. */
    if (count < (double)of->tuning.runs || busiest * threads > of->tuning.threshold * asked ||
        (double)latest->cpus >= asked + threads)
        return false;
    double tasks = (double)MAX(latest->tasks, 1), enough = fmax(ceil(1.25 * busiest - 0.25), 1) * threads;
    /* Slurm would add back the CPUs that its memory needs. */
    gint64 memory_mib = memory_to_keep(of), of_a_cpu = places_memory_of_a_cpu(of->places, of->family);
    double carriers =
        of_a_cpu ? ceil((double)memory_mib / (double)of_a_cpu) * (double)MAX(latest->nodes, 1) : 0;
    bool is_for_memory = carriers > enough;
    enough = fmax(enough, carriers);
    bool by_task = latest->tasks <= 1 || latest->asked_cpus > latest->tasks;
    double advised = by_task ? ceil(enough / tasks) * tasks : fmax(enough, (double)latest->asked_nodes);
    if (advised >= asked)
        return false;
    verdict_set(verdict, "count", count);
    verdict_set(verdict, "asked", asked);
    verdict_set(verdict, "used", busiest);
    verdict_set(verdict, "advised", advised);
    verdict_set(verdict, "cpu_hours", verdict->score = (asked - advised) * hours);
    advise_cpus(of, by_task, advised, memory_mib, verdict);
    verdict->variant = is_for_memory ? "memory" : by_task ? NULL : "tasks";
    return true;
}

bool judge_thin_nodes(const Case *of, Verdict *verdict)
{
    const Sample *latest = of->latest;
    const json_t *kinds = places_kinds(of->places, of->family->cluster, latest->partition);
    double cpus = (double)kinds_least(kinds, "cpus"), memory = (double)kinds_least(kinds, "memory_mib");
    if (latest->asked_nodes < 2 || latest->gpus != 0 || !kinds || !memory || !latest->memory_mib ||
        of->runs.count < of->tuning.runs)
        return false;
    /* Half of each node, since a whole one is seldom free. */
    double filled = fmax((double)latest->cpus / cpus, (double)latest->memory_mib / memory),
           advised = ceil(2 * filled);
    if (filled > of->tuning.threshold * (double)latest->asked_nodes || advised >= (double)latest->asked_nodes)
        return false;
    EACH_RUN(run, of->runs)
        verdict->score += WORTH_OF_FEWER_NODES * sample_cost(run);
    verdict_set(verdict, "count", of->runs.count);
    verdict_set(verdict, "asked", (double)latest->asked_nodes);
    verdict_set(verdict, "advised", advised);
    verdict_set(verdict, "cpus", (double)latest->cpus);
    verdict_set(verdict, "node_cpus", cpus);
    batch_add_option(verdict->line, "nodes", "%.0f", advised);
    return true;
}
