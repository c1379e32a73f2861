#include "core/usage/site_data.h"

#include "core/store/query.h"

json_t *site_data_describe(Db *db, GError **error)
{
    g_autoptr(Query) query = query_new("site_data");
    g_autoptr(Rows) rows = query_rows(query, db, error);
    return rows ? rows_object(rows, 0) : NULL;
}

bool site_data_has_jobs(Db *db, const Scope *scope, bool *has_jobs, GError **error)
{
    g_autoptr(Query) query = query_new("user_has_jobs");
    query_int(query, "user", scope->user_id);
    g_autoptr(Rows) rows = query_rows(query, db, error);
    if (rows)
        *has_jobs = rows_int(rows, 0, 0, false);
    return rows != NULL;
}
