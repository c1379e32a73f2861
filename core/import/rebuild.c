#include "core/import/import.h"

#include "core/import/listed_days.h"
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

/* Ends the writer's transaction. */
static bool sum_and_commit(Db *db, const char *site_timezone, gint64 *runs, GError **error)
{
    g_autoptr(Zone) zone = zone_new(site_timezone, error);
    g_autoptr(Query) clear = query_new("rollup_clear");
    g_autoptr(Labels) labels = zone && query_run(clear, db, error) ? labels_load(db, error) : NULL;
    g_autoptr(Query) state = query_new("run_state_set_zone");
    query_text(state, "timezone", site_timezone);
    return labels && sum_runs(db, labels, zone, runs, error) && listed_days_write(NULL, db, error) &&
           labels_save(labels, db, error) && query_run(state, db, error) && db_commit(db, error) &&
           db_run(db,
                  "VACUUM ANALYZE usage_day, usage_month, usage_year, partition_day, name_month, node_month, "
                  "listed_day",
                  error);
}

bool import_rebuild(Db *db, const char *site_timezone, gint64 *runs, GError **error)
{
    return db_begin_write(db, error) && sum_and_commit(db, site_timezone, runs, error);
}

bool import_forget(Db *db, const char *site_timezone, const char *cluster, const Period *period, gint64 *runs,
                   GError **error)
{
    g_autofree char *name = g_ascii_strdown(cluster, -1);
    g_autoptr(Query) query = query_new("run_forget");
    query_text(query, "name", name);
    query_period(query, period);
    g_autoptr(Rows) rows = db_begin_write(db, error) ? query_rows(query, db, error) : NULL;
    if (!rows)
        return false;
    *runs = rows_int(rows, 0, 0, 0);
    if (*runs == 0)
        return fail(error, ERROR_NOT_FOUND, "no run of a cluster \"%s\" was submitted in that time", cluster);
    gint64 left;
    return sum_and_commit(db, site_timezone, &left, error);
}
