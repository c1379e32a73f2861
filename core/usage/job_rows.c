#include "core/usage/job_rows.h"

#include "core/base/timestamp.h"
#include "core/import/job_id.h"

/* Slurm's MAX_HET_JOB_COMPONENTS is 128; other jobs' ids can fall between those of a federation's. */
enum { HET_ID_SPAN = 4096 };

static const char *const BRIEF_COLUMNS[] = {"id",   "tasks",     "user",           "partition",
                                            "name", "state",     "submit",         "elapsed_s",
                                            "cpus", "cpu_hours", "cpu_efficiency", NULL};

Query *job_rows_query(const Selection *selection, GError **error)
{
    g_autoptr(Query) query = query_new("jobs");
    return selection_of_runs(selection, query, error) ? g_steal_pointer(&query) : NULL;
}

bool job_rows_match_id(Query *query, const char *slot, const char *id)
{
    JobId parsed;
    if (!job_id_parse(id, &parsed))
        return false;
    bool is_plain = parsed.task == TASK_NONE && parsed.het_offset == UNKNOWN;
    query_add(query, "whole_array", is_plain ? "r.task <> -1 AND r.job_number = {number}" : "false");
    query_int(query, "number", parsed.number);
    if (is_plain) {
        query_add(query, slot, " AND (r.job_number = {number} OR r.raw_number = {number} AND r.task >= 0)");
    } else if (parsed.task != TASK_NONE) {
        query_int(query, "task", parsed.task);
        query_add(query, slot, " AND r.job_number = {number} AND r.task = {task}");
    } else {
        query_int(query, "offset", parsed.het_offset);
        query_add(query, slot,
                  " AND r.job_number BETWEEN {number} AND {number}::bigint + %d"
                  " AND r.het_number = {number} AND r.het_offset = {offset}::bigint",
                  HET_ID_SPAN);
    }
    return true;
}

bool job_rows_match_submit(Query *query, const char *slot, const char *submit, GError **error)
{
    if (!submit)
        return true;
    Timestamp time;
    if (timestamp_parse(submit, DATE_ORDER_UNKNOWN, &time) != TIMESTAMP_OK || !time.has_time)
        return fail(error, ERROR_USAGE, "submit: \"%s\" is not a time such as 2023-10-27T10:00:00+02:00",
                    submit);
    query_int(query, "submit", time.seconds);
    query_add(query, slot, " AND to_timestamp({submit})%s IN (r.submit, r.listed_at)",
              time.absolute ? "" : " AT TIME ZONE 'UTC'");
    return true;
}

void job_rows_tabulate(const Rows *rows, int count, Table *table)
{
    for (int column = 0; column < rows_width(rows); column++) {
        const char *name = rows_name(rows, column);
        if (*name != '_')
            table_add_column(table, name, g_strv_contains(BRIEF_COLUMNS, name));
    }
    for (int row = 0; row < count; row++)
        table_add_row(table, rows_object(rows, row));
}
