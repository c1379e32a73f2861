#include "core/whatif/sheets.h"

// clang-format off
static const char *const LIMIT_COLUMNS[] = {
    "jobs", "-users", "-wall_hours", "-cpu_hours", "-gpu_hours",
    "ran_longer_jobs", "-ran_longer_share", "-ran_longer_completed", "-ran_longer_users",
    "asked_longer_jobs", "-asked_longer_share", "-asked_longer_users", "-unknown_limit_jobs",
    "-ran_longer_wall_hours", "-ran_longer_cpu_hours", "-ran_longer_cpu_share",
    "-ran_longer_gpu_hours", "-ran_longer_gpu_share",
    "-beyond_wall_hours", "beyond_cpu_hours", "-beyond_cpu_share", "beyond_gpu_hours", "-beyond_gpu_share", NULL};

static const char *const POOL_COLUMNS[] = {
    "pool", "scenario", "capacity", "capacity_source", "jobs", "unfit_jobs", "cut_jobs",
    "mean_wait_s", "median_wait_s", "p90_wait_s", "utilisation", NULL};
// clang-format on

void sheet_of_partitions(const json_t *answer, Table *table)
{
    table_add_column(table, "partition", true);
    table_add_column(table, "new_limit_s", true);
    table_add_columns(table, LIMIT_COLUMNS);
    table_add_rows(table, member(member(answer, "time_limit"), "partitions"));
}

void sheet_of_users(const json_t *answer, Table *table)
{
    table_add_column(table, "user", true);
    table_add_columns(table, LIMIT_COLUMNS);
    table_add_rows(table, member(member(answer, "time_limit"), "users"));
}

void sheet_add_scenarios(const json_t *pool, json_t *rows)
{
    static const char *const SCENARIOS[] = {"recorded", "before", "after"};
    for (size_t i = 0; i < G_N_ELEMENTS(SCENARIOS) && member(pool, SCENARIOS[i]); i++) {
        json_t *row = json_pack("{s:o, s:s, s:o}", "pool", member_ref(pool, "pool"), "scenario", SCENARIOS[i],
                                "capacity_source", member_ref(pool, "capacity_source"));
        json_object_update(row, member(pool, SCENARIOS[i]));
        if (g_str_equal(SCENARIOS[i], "after") && member(pool, "new_capacity"))
            json_object_set_new(row, "capacity_source", json_string("proposed"));
        json_array_append_new(rows, row);
    }
}

void sheet_of_pools(const json_t *answer, Table *table)
{
    g_autoptr(json_t) rows = json_array();
    size_t index;
    const json_t *pool;
    json_array_foreach(member(member(answer, "replay"), "pools"), index, pool)
        sheet_add_scenarios(pool, rows);
    table_add_columns(table, POOL_COLUMNS);
    table_add_rows(table, rows);
}
