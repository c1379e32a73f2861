#include "core/import/loader.h"

#include <string.h>

#include "core/import/batch_writer.h"
#include "core/import/step_spool.h"
#include "core/store/query.h"

/* After this many changes, statistics should not wait for autovacuum. */
enum { MANY_CHANGES = 5000 };

struct Loader {
    const char *timezone;
    bool open;
    Labels *labels;
    StepSpool *steps;
    Batch *batch;    /* the one being filled */
    GThread *thread; /* or NULL. Until it is joined, it has what follows to itself */
    Batch *handed;
    BatchWriter writer;
};

Loader *loader_begin(Db *db, const char *timezone, Zone *zone, GError **error)
{
    g_autoptr(Loader) loader = g_new(Loader, 1);
    *loader = (Loader){.writer = {db, .listed_days = listed_days_new()},
                       .timezone = timezone,
                       .open = true,
                       .steps = step_spool_new()};
    if (!db_begin_write(db, error) || !rollup_check_zone(db, timezone, error))
        return NULL;
    loader->labels = labels_load(db, error);
    /* The planner takes a table that grows inside a transaction for as small as it was. */
    if (!loader->labels || !db_run(db, "SET LOCAL enable_seqscan = off", error))
        return NULL;
    loader->batch = batch_new(loader->labels);
    loader->handed = batch_new(loader->labels);
    loader->writer.rollup = rollup_new(db, loader->labels, zone);
    return g_steal_pointer(&loader);
}

static bool wait_for_thread(Loader *loader, GError **error)
{
    GError *failure = loader->thread ? g_thread_join(g_steal_pointer(&loader->thread)) : NULL;
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

void loader_free(Loader *loader)
{
    wait_for_thread(loader, NULL);
    if (loader->open)
        db_rollback(loader->writer.db);
    g_clear_pointer(&loader->writer.rollup, rollup_free);
    g_hash_table_unref(loader->writer.listed_days);
    g_clear_pointer(&loader->batch, batch_free);
    g_clear_pointer(&loader->handed, batch_free);
    g_clear_pointer(&loader->labels, labels_free);
    step_spool_free(loader->steps);
    g_free(loader);
}

/* Returns its GError. */
static void *write_handed(void *data)
{
    Loader *loader = data;
    GError *failure = NULL;
    batch_write(&loader->writer, loader->handed, &failure);
    return failure;
}

/* The next batch is read while PostgreSQL takes this one. */
static bool hand_over(Loader *loader, GError **error)
{
    if (!wait_for_thread(loader, error))
        return false;
    Batch *written = loader->handed;
    loader->handed = loader->batch;
    loader->batch = written;
    loader->thread = g_thread_new("loader", write_handed, loader);
    batch_clear(written);
    return true;
}

bool loader_flush(Loader *loader, GError **error)
{
    bool ok = wait_for_thread(loader, error) && batch_write(&loader->writer, loader->batch, error);
    batch_clear(loader->batch);
    return ok;
}

static bool add_step(Loader *loader, const Run *step, GError **error)
{
    guint count = loader->batch->entries->len;
    Entry *last = count ? batch_entry(loader->batch, count - 1) : NULL;
    if (last && strcmp(last->run.cluster, step->cluster) == 0 && run_has_step(&last->run, step)) {
        run_add_step(&last->run, step, &last->sums_steps);
        return true;
    }
    return step_spool_put(loader->steps, step, labels_intern(loader->labels, step->cluster), error);
}

bool loader_add(Loader *loader, const Run *run, GError **error)
{
    if (run->is_step)
        return add_step(loader, run, error);
    if (batch_is_full(loader->batch) && !hand_over(loader, error))
        return false;
    batch_add(loader->batch, run);
    return true;
}

static bool replay_step(void *data, const Run *step, GError **error)
{
    Loader *loader = data;
    batch_add(loader->batch, step);
    return !batch_is_full(loader->batch) || hand_over(loader, error);
}

static bool write_spooled_steps(Loader *loader, GError **error)
{
    LoadCounts *counts = &loader->writer.counts, of_runs = *counts;
    if (!step_spool_replay(loader->steps, replay_step, loader, error) || !loader_flush(loader, error))
        return false;
    /* The runs that these steps belong to have been counted already, if the file has them. */
    of_runs.stray_steps = counts->stray_steps;
    if (of_runs.added + of_runs.updated + of_runs.unchanged > 0)
        *counts = of_runs;
    return true;
}

static bool prepare_for_readers(const Loader *loader, GError **error)
{
    const BatchWriter *writer = &loader->writer;
    g_autoptr(Query) state = query_new("run_state_update");
    g_autoptr(Query) indexes = query_new("run_indexes");
    g_autoptr(Query) statistics = query_new("run_analyze");
    query_text(state, "timezone", loader->timezone);
    query_int(state, "longest_stay_s", writer->longest_stay_s);
    g_autoptr(Rows) has_indexes = query_rows(state, writer->db, error);
    return has_indexes && (rows_int(has_indexes, 0, 0, false) || query_run(indexes, writer->db, error)) &&
           listed_days_write(writer->listed_days, writer->db, error) &&
           (writer->counts.added + writer->counts.updated < MANY_CHANGES ||
            query_run(statistics, writer->db, error));
}

bool loader_commit(Loader *loader, LoadCounts *counts, GError **error)
{
    Db *db = loader->writer.db;
    if (!loader_flush(loader, error) || !write_spooled_steps(loader, error))
        return false;
    *counts = loader->writer.counts;
    loader->open = !(rollup_finish(loader->writer.rollup, error) && labels_save(loader->labels, db, error) &&
                     prepare_for_readers(loader, error) && db_commit(db, error));
    return !loader->open;
}
