#include "core/utilisation/utilisation.h"

#include <string.h>

#include "core/utilisation/inventory.h"
#include "core/utilisation/placement.h"
#include "core/utilisation/statement.h"

enum { ID, NAME, JOBS_FROM, JOBS_UNTIL };

typedef struct {
    Db *db;
    Zone *zone;
    Rows *clusters;
    GPtrArray *names;
    InventoryFile *file;
} Site;

static void site_clear(Site *site)
{
    g_clear_pointer(&site->file, inventory_file_free);
    g_clear_pointer(&site->names, g_ptr_array_unref);
    g_clear_pointer(&site->clusters, rows_free);
    g_clear_pointer(&site->zone, zone_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Site, site_clear)

static bool site_open(Site *site, const Settings *settings, json_t *problems, GError **error)
{
    g_autoptr(Query) query = query_new("utilisation_clusters");
    if (!(site->zone = zone_new(settings->timezone, error)) ||
        !(site->clusters = query_binary_rows(query, site->db, error)))
        return false;
    site->names = g_ptr_array_new();
    for (int row = 0; row < rows_count(site->clusters); row++)
        g_ptr_array_add(site->names, (char *)rows_text(site->clusters, row, NAME));
    g_ptr_array_add(site->names, NULL);
    site->file = inventory_file_read(settings, site->zone, (const char *const *)site->names->pdata, problems);
    return true;
}

static Fleet *load_fleet(const Site *site, int row, const Days *days, GError **error)
{
    const InventorySources sources = {site->db, site->zone, site->file, rows_int(site->clusters, row, ID, 0),
                                      site->names->pdata[row]};
    return inventory_load(&sources, days, error);
}

/* Before a cluster's first job and after its last import, use is unknown and not zero. */
static Days *days_of(const Site *site, int row, const Period *period)
{
    gint64 now = g_get_real_time() / G_USEC_PER_SEC;
    gint64 today = zone_day_start(site->zone, zone_day(site->zone, now));
    Span known = {rows_int(site->clusters, row, JOBS_FROM, today),
                  rows_int(site->clusters, row, JOBS_UNTIL, today)};
    Span shown = {period->has_from ? zone_day_start(site->zone, period->from) : known.from,
                  MAX(now + 1, known.to)};
    if (period->has_to)
        shown.to = MIN(shown.to, zone_day_start(site->zone, period->to + 1));
    return days_new(site->zone, shown, span_within(known, shown));
}

static bool add_cluster_time(Ledger *ledger, Db *db, gint64 cluster, GError **error)
{
    enum { INDEX, CPU_MS, GPU_MS, UNKNOWN_GPUS_CPU_MS };
    g_autoptr(Query) query = query_new("utilisation_days");
    query_int(query, "cluster", cluster);
    query_day(query, "from", ledger->days->first);
    query_day(query, "to", ledger->days->first + ledger->days->count - 1);
    g_autoptr(Rows) rows = query_binary_rows(query, db, error);
    for (int row = 0; rows && row < rows_count(rows); row++) {
        double *day = ledger->by_day[rows_int(rows, row, INDEX, 0)].of;
        day[OF_CPUS + JOBS] = (double)rows_int(rows, row, CPU_MS, 0) / 1000;
        day[OF_GPUS + JOBS] = (double)rows_int(rows, row, GPU_MS, 0) / 1000;
        day[WITH_UNKNOWN_GPUS] = (double)rows_int(rows, row, UNKNOWN_GPUS_CPU_MS, 0) / 1000;
    }
    return rows != NULL;
}

static bool add_jobs(Fleet *fleet, Db *db, gint64 cluster, GError **error)
{
    if (fleet->days->count == 0 || fleet->nodes->len == 0)
        return true;
    return add_cluster_time(fleet_set(fleet, 0)->ledger, db, cluster, error) &&
           placement_add_runs(fleet, db, cluster, error);
}

json_t *utilisation_list(const Settings *settings, const Selection *selection, Key step, json_t *problems,
                         GError **error)
{
    g_auto(Site) site = {.db = selection->db};
    if (!site_open(&site, settings, problems, error))
        return NULL;
    const char *only = selection->filter.names[KEY_CLUSTER];
    g_autoptr(json_t) list = json_array();
    for (int row = 0; row < rows_count(site.clusters); row++) {
        if (only && strcmp(only, site.names->pdata[row]) != 0)
            continue;
        g_autofree Days *days = days_of(&site, row, &selection->filter.period);
        g_autoptr(Fleet) fleet = load_fleet(&site, row, days, error);
        if (!fleet || !add_jobs(fleet, site.db, rows_int(site.clusters, row, ID, 0), error))
            return NULL;
        for (guint i = 0; i < fleet->nodes->len; i++)
            node_account(fleet->nodes->pdata[i], fleet_set(fleet, 0)->ledger);
        statement_append(list, site.names->pdata[row], fleet, site.zone, step);
    }
    return g_steal_pointer(&list);
}

bool utilisation_check_file(Db *db, const Settings *settings, json_t *problems, GError **error)
{
    g_auto(Site) site = {.db = db};
    if (!site_open(&site, settings, problems, error))
        return false;
    g_autofree Days *none = days_new(site.zone, (Span){0}, (Span){0});
    for (int row = 0; site.file->entries->len && row < rows_count(site.clusters); row++) {
        g_autoptr(Fleet) fleet = load_fleet(&site, row, none, error);
        if (!fleet)
            return false;
    }
    return true;
}
