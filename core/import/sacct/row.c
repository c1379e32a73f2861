#include "core/import/sacct/row.h"

#include "core/base/text.h"
#include "core/parse/quantity.h"
#include "core/people/unix_names.h"

static Instants instants(const Timestamp *time, Zone *zone)
{
    if (time->seconds == UNKNOWN || time->absolute)
        return (Instants){time->seconds, time->seconds};
    return zone_instants(zone, time->seconds);
}

/* The later reading, unless it would come after `limit`. */
static gint64 latest_until(Instants time, gint64 limit)
{
    return time.second <= limit ? time.second : time.first;
}

/* In the hour that summer time repeats, takes the readings that agree best with Elapsed and Submit. */
static void settle_start_and_end(Run *run, Instants start, Instants end, gint64 earliest)
{
    gint64 expected = MAX(run->elapsed_s, 0) + MAX(run->suspended_s, 0), least = G_MAXINT64;
    for (int choice = 0; choice < 4; choice++) {
        gint64 begin = choice & 2 ? start.second : start.first, finish = choice & 1 ? end.second : end.first;
        gint64 misfit = begin < earliest ? DAY_S : 0;
        if (finish != UNKNOWN)
            misfit += finish < MAX(begin, earliest) ? 2 * DAY_S : 0;
        if (finish != UNKNOWN && begin != UNKNOWN)
            misfit += 2 * ABS(finish - begin - expected);
        if (misfit < least) {
            least = misfit;
            run->start = begin;
            run->end = finish;
        }
    }
}

static void settle_times(SacctRow *row, Zone *zone)
{
    Run *run = &row->run;
    Instants submit = instants(&row->submit, zone), eligible = instants(&row->eligible, zone);
    Instants start = instants(&row->start, zone), end = instants(&row->end, zone);
    settle_start_and_end(run, start, end, submit.first);
    /* Nothing tells which Submit is meant; most jobs wait less than an hour. */
    gint64 left_queue = run->start != UNKNOWN ? run->start : run->end;
    run->eligible = latest_until(eligible, left_queue);
    run->submit = latest_until(submit, run->eligible != UNKNOWN ? run->eligible : left_queue);

    if (submit.first != submit.second || !row->submit.has_seconds)
        run_doubt(run, FACT_SUBMIT);
    if (eligible.first != eligible.second || !row->eligible.has_seconds)
        run_doubt(run, FACT_ELIGIBLE);
    if (start.first != start.second || end.first != end.second || !row->submit.has_seconds)
        run_doubt(run, FACT_PROGRESS);
}

/* The name that this machine has for a uid or a gid, else the number. */
static const char *name_of(SacctRow *row, const char *number, Fact fact)
{
    gint64 id;
    run_doubt(&row->run, fact);
    if (!quantity_parse_count(number, &id))
        return number;
    const char *name = fact == FACT_USER ? unix_user_name((guint)id) : unix_group_name((guint)id);
    return text_clean(g_string_chunk_insert(row->strings, name ? name : number), row->strings);
}

static gint64 whole_request(MemoryRequest memory, gint64 cpus, gint64 nodes)
{
    gint64 times = memory.per == 'c' ? cpus : memory.per == 'n' ? nodes : 1;
    return memory.mib != UNKNOWN && times > 0 && times <= G_MAXINT32 ? memory.mib * times : UNKNOWN;
}

static void settle_resources(SacctRow *row)
{
    Run *run = &row->run;
    if (run->nodes == UNKNOWN && row->allocated_nodes > 0)
        run->nodes = row->allocated_nodes;
    if (row->gres && row->allocated.gpus == UNKNOWN && row->allocated.type_count == 0)
        tres_parse_gres(&row->allocated, row->gres);
    tres_apply(&row->allocated, &row->asked, run, row->strings);

    if (run->memory_mib <= 0) {
        run->memory_mib = whole_request(row->memory, run->cpus, run->nodes);
        run_doubt(run, FACT_MEMORY);
    }
    if (run->asked_memory_mib == UNKNOWN) {
        run->asked_memory_mib = whole_request(row->memory, run->asked_cpus > 0 ? run->asked_cpus : run->cpus,
                                              run->asked_nodes > 0 ? run->asked_nodes : run->nodes);
        run_doubt(run, FACT_ASKED_MEMORY);
    }
}

bool sacct_row_finish(SacctRow *row, Zone *zone, GError **error)
{
    Run *run = &row->run;
    bool has_id = row->id.number != UNKNOWN, has_user = run->user || row->uid;
    run->is_step = has_id ? row->id.is_step : row->raw_id.is_step;
    if (!has_id && row->raw_id.number == UNKNOWN) {
        run->is_step = row->id_cut && !has_user;
        return run->is_step ||
               fail(error, ERROR_INPUT, "%s",
                    row->id_cut ? "its job id is cut short; export with --parsable2" : "it has no job id");
    }
    job_id_apply(&row->id, row->raw_id.number, run);
    settle_times(row, zone);
    if (run->cpu_used_ms == UNKNOWN && row->user_cpu_ms != UNKNOWN && row->system_cpu_ms != UNKNOWN)
        run->cpu_used_ms = row->user_cpu_ms + row->system_cpu_ms;
    if (run->step_tasks == UNKNOWN && (row->id.is_single || row->raw_id.is_single))
        run->step_tasks = 1;
    if (run->is_step)
        return true;

    /* Without steps, sacct prints zero. A step that follows will say if it really is. */
    if (run->cpu_used_ms == 0)
        run->cpu_used_ms = UNKNOWN;
    if (run->step_tasks == 0)
        run->step_tasks = UNKNOWN;
    if (!run->user && row->uid)
        run->user = name_of(row, row->uid, FACT_USER);
    if (!run->unix_group && row->gid)
        run->unix_group = name_of(row, row->gid, FACT_UNIX_GROUP);
    settle_resources(row);
    return run_complete(run, error);
}
