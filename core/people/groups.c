#include "core/people/groups.h"

void groups_define(Query *query, GroupSource source, Grain grain)
{
    query_add(query, "by_account", source == GROUPS_ACCOUNT ? "true" : "false");
    query_add(query, "by_unix", source == GROUPS_UNIX ? "true" : "false");
    if (source != GROUPS_PEOPLE) {
        query_add(query, "group", source == GROUPS_UNIX ? "r.unix_group_id" : "r.account_id");
        return;
    }
    query_include(query, "group", "group_by_people");
    query_add(query, "day", grain == OF_DAYS ? "r.day" : "coalesce(r.start_time, r.submit)::date");
}

void groups_define_spells(Query *query)
{
    query_include(query, "belonging", "belonging");
    query_include(query, "spells", "spells");
    query_include(query, "last_job_group", "last_job_group");
}

GArray *groups_below(Db *db, GroupSource source, const char *name, GError **error)
{
    g_autoptr(Query) query = query_new("group_family");
    query_text(query, "name", name);
    groups_define(query, source, OF_DAYS);
    g_autoptr(Rows) rows = query_rows(query, db, error);
    if (!rows)
        return NULL;
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(gint64));
    for (int row = 0; row < rows_count(rows); row++)
        g_array_append_vals(ids, &(gint64){rows_int(rows, row, 0, 0)}, 1);
    return ids;
}
