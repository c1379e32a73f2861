#include "core/whatif/demand.h"

#include <string.h>

#include "core/import/tres.h"
#include "core/whatif/proposal.h"

/* The columns of whatif_runs_open. */
enum { ARRIVAL, WAIT_S, RUN_S, LIMIT_S, NEW_LIMIT_S, CPUS, GPUS, GPU_TYPE, JOBS };

void demand_free(Demand *demand)
{
    g_array_unref(demand->claims);
    g_ptr_array_unref(demand->pools);
    g_free(demand);
}

guint demand_pool_of(Demand *demand, const char *gpu_type)
{
    guint pool = POOL_OF_CPUS + 1;
    while (pool < demand->pools->len && strcmp(demand->pools->pdata[pool], gpu_type) != 0)
        pool++;
    if (pool == demand->pools->len)
        g_ptr_array_add(demand->pools, g_strdup(gpu_type));
    return pool;
}

static void add_claim(Demand *demand, Claim claim, guint pool, gint64 need)
{
    claim.pool = pool;
    claim.need = (gint32)CLAMP(need, 1, G_MAXINT32);
    g_array_append_val(demand->claims, claim);
}

static void add_gpu_claims(Demand *demand, Claim claim, const char *gpu_type, gint64 gpus)
{
    if (!strchr(gpu_type, '='))
        add_claim(demand, claim, demand_pool_of(demand, gpu_type), gpus);
    for (GpuCount item; tres_next_in_mix(&gpu_type, &item); claim.same_run = true) {
        g_autofree char *type = g_strndup(item.name, (gsize)item.length);
        add_claim(demand, claim, demand_pool_of(demand, type), item.count);
    }
}

static void add_run(Demand *demand, gint64 opens, const Rows *rows, int row)
{
    gint64 cpus = rows_int(rows, row, CPUS, 0), gpus = rows_int(rows, row, GPUS, 0);
    if (!rows_text(rows, row, ARRIVAL)) {
        demand->never_started += rows_int(rows, row, JOBS, 0);
        return;
    }
    if (cpus == 0 && gpus == 0) {
        demand->unknown_size++;
        return;
    }
    Claim claim = {.arrival = rows_int(rows, row, ARRIVAL, 0),
                   .wait_s = (gint32)rows_int(rows, row, WAIT_S, NOT_QUEUED),
                   .run_s = (gint32)rows_int(rows, row, RUN_S, 0),
                   .limit_s = (gint32)rows_int(rows, row, LIMIT_S, 0),
                   .new_limit_s = (gint32)rows_int(rows, row, NEW_LIMIT_S, 0)};
    bool queued = claim.wait_s != NOT_QUEUED, early = claim.arrival < opens;
    demand->waiting_at_start += early && queued;
    demand->running_at_start += early && !queued && claim.arrival + claim.run_s > opens;
    demand->unknown_limit += claim.limit_s == 0;
    const char *gpu_type = rows_text(rows, row, GPU_TYPE);
    if (gpus > 0)
        add_gpu_claims(demand, claim, gpu_type ? gpu_type : GPU_TYPE_UNTYPED, gpus);
    else
        add_claim(demand, claim, POOL_OF_CPUS, cpus);
}

static bool fetch_all(Demand *demand, const Extent *extent, GError **error)
{
    g_autoptr(Query) next = query_new("whatif_runs_next");
    while (demand->claims->len <= DEMAND_MOST_RUNS) {
        g_autoptr(Rows) rows = query_binary_rows(next, extent->selection->db, error);
        if (!rows || rows_count(rows) == 0)
            return rows != NULL;
        for (int row = 0; row < rows_count(rows); row++)
            add_run(demand, extent->opens, rows, row);
    }
    return true;
}

Demand *demand_load(const Extent *extent, const json_t *limits, GError **error)
{
    Db *db = extent->selection->db;
    g_autoptr(Query) open = extent_query(extent, "whatif_runs_open", error);
    g_autoptr(Query) close = query_new("whatif_runs_close");
    if (!open)
        return NULL;
    proposal_define_limits(open, limits);
    g_autoptr(Demand) demand = g_new0(Demand, 1);
    demand->claims = g_array_new(FALSE, FALSE, sizeof(Claim));
    demand->pools = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(demand->pools, g_strdup("cpu"));
    if (!query_run(open, db, error) || !fetch_all(demand, extent, error) || !query_run(close, db, error))
        return NULL;
    if (demand->claims->len <= DEMAND_MOST_RUNS)
        return g_steal_pointer(&demand);
    error_set(error, ERROR_LIMIT, "the replay would pass the limit of %d runs; ask for a shorter period",
              DEMAND_MOST_RUNS);
    return NULL;
}
