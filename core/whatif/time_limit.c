#include "core/whatif/time_limit.h"

#include "core/usage/job_list.h"
#include "core/whatif/proposal.h"

// clang-format off
static const char *const JOB_COLUMNS[] = {
    "id", "user", "-account", "partition", "-name", "state", "-submit", "-start",
    "time_limit_s", "new_limit_s", "elapsed_s", "beyond_s", "cpus", "gpus", "-gpu_type",
    "-cpu_hours", "-gpu_hours", "-beyond_cpu_hours", "-beyond_gpu_hours", NULL};
// clang-format on

static Query *query_judged(const Extent *extent, const char *name, const json_t *limits, GError **error)
{
    Query *query = extent_query(extent, name, error);
    if (query) {
        proposal_define_limits(query, limits);
        query_include(query, "judged", "whatif_judged");
    }
    return query;
}

static void add_shares(json_t *row)
{
    static const struct {
        const char *share, *part, *whole;
    } SHARES[] = {
        {"ran_longer_share", "ran_longer_jobs", "jobs"},
        {"asked_longer_share", "asked_longer_jobs", "jobs"},
        {"ran_longer_cpu_share", "ran_longer_cpu_hours", "cpu_hours"},
        {"beyond_cpu_share", "beyond_cpu_hours", "cpu_hours"},
        {"ran_longer_gpu_share", "ran_longer_gpu_hours", "gpu_hours"},
        {"beyond_gpu_share", "beyond_gpu_hours", "gpu_hours"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(SHARES); i++)
        if (json_object_get(row, SHARES[i].whole))
            json_object_set_new(
                row, SHARES[i].share,
                json_ratio(member_number(row, SHARES[i].part), member_number(row, SHARES[i].whole)));
}

/* Moves the row's name to the member that says what it names. */
static void name_row(json_t *row, const char *key, json_t *list)
{
    json_t *named = json_pack("{s:o}", key, member_ref(row, "name"));
    json_object_del(row, "name");
    json_object_update(named, row);
    json_array_append_new(list, named);
}

static void file_row(json_t *effect, json_t *row, const char *kind)
{
    add_shares(row);
    if (g_str_equal(kind, "partition")) {
        const char *name = member_text(row, "name");
        json_object_set_new(row, "new_limit_s", member_ref(member(effect, "limits"), name));
        name_row(row, "partition", member(effect, "partitions"));
    } else if (g_str_equal(kind, "user")) {
        name_row(row, "user", member(effect, "users"));
    } else {
        json_object_del(row, "name");
        json_object_set(effect, "total", row);
    }
}

json_t *time_limit_effect(const Extent *extent, json_t *limits, gint64 users, GError **error)
{
    g_autoptr(Query) query = query_judged(extent, "whatif_time_limit", limits, error);
    g_autoptr(Rows) rows = query ? query_rows(query, extent->selection->db, error) : NULL;
    if (!rows)
        return NULL;
    json_t *effect = json_pack("{s:O, s:[], s:[]}", "limits", limits, "partitions", "users");
    for (int i = 0; i < rows_count(rows); i++) {
        g_autoptr(json_t) row = rows_object(rows, i);
        if (member(row, "gpu_types"))
            json_object_set(effect, "gpu_types", member(row, "gpu_types"));
        json_object_del(row, "gpu_types");
        file_row(effect, row, rows_text(rows, i, 0));
    }
    json_truncate(member(effect, "users"), (size_t)users);
    size_t index;
    json_t *type;
    json_array_foreach(member(effect, "gpu_types"), index, type)
        add_shares(type);
    return effect;
}

bool time_limit_list_jobs(const Extent *extent, const json_t *limits, Excess excess, Table *table,
                          GError **error)
{
    g_autoptr(Query) query = query_judged(extent, "whatif_jobs", limits, error);
    if (!query)
        return false;
    /* It spares the sorting of the runs that no list has. */
    query_add(query, "where", " AND (beyond_s > 0 OR r.time_limit_s > new_limit_s)");
    query_int(query, "ran_longer", excess == RAN_LONGER);
    query_int(query, "limit", JOB_LIST_LIMIT + 1);
    g_autoptr(Rows) rows = query_rows(query, extent->selection->db, error);
    if (!rows)
        return false;
    if (rows_count(rows) > JOB_LIST_LIMIT)
        return fail(error, ERROR_LIMIT,
                    "the list would pass the limit of %d jobs; ask for a shorter period or fewer partitions",
                    JOB_LIST_LIMIT);
    table_add_columns(table, JOB_COLUMNS);
    for (int row = 0; row < rows_count(rows); row++)
        table_add_row(table, rows_object(rows, row));
    return true;
}
