#include "core/import/import.h"

#include "core/import/rollup.h"
#include "core/import/run_store.h"
#include "core/store/query.h"

static bool sum_runs(Db *db, Labels *labels, Zone *zone, gint64 *runs, GError **error)
{
    g_autoptr(Batch) batch = batch_new(labels);
    g_autoptr(Rollup) rollup = rollup_new(db, labels, zone);
    if (!run_store_scan_begin(db, error))
        return false;
    *runs = 0;
    do {
        if (!run_store_scan_next(db, batch, error))
            return false;
        for (guint i = 0; i < batch->stored->len; i++, ++*runs)
            if (!rollup_add(rollup, &g_array_index(batch->stored, StoredRun, i).run, 1, error))
                return false;
    } while (batch->stored->len > 0);
    return rollup_finish(rollup, error);
}

bool import_rebuild(Db *db, const char *site_timezone, gint64 *runs, GError **error)
{
    g_autoptr(Zone) zone = zone_new(site_timezone, error);
    /* TRUNCATE would hold readers up until the commit. */
    if (!zone || !db_begin_write(db, error) || !db_run(db, "DELETE FROM usage_day", error))
        return false;
    g_autoptr(Labels) labels = labels_load(db, error);
    g_autoptr(Query) state = query_new("run_state_set_zone");
    query_text(state, "timezone", site_timezone);
    return labels && sum_runs(db, labels, zone, runs, error) && labels_save(labels, db, error) &&
           query_run(state, db, error) && db_commit(db, error) &&
           db_run(db, "VACUUM ANALYZE usage_day", error);
}
