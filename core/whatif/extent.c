#include "core/whatif/extent.h"

static void append_cluster(GString *list, const json_t *cluster, bool with_days)
{
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", member_text(cluster, "name"));
    if (with_days)
        g_string_append_printf(list, " from %s to %s", member_text(cluster, "first_day"),
                               member_text(cluster, "last_day"));
}

static const json_t *choose(const json_t *clusters, const char *asked, GError **error)
{
    g_autoptr(GString) all = g_string_new(NULL);
    g_autoptr(GString) matching = g_string_new(NULL);
    const json_t *cluster, *chosen = NULL;
    size_t index, count = 0;
    json_array_foreach(clusters, index, cluster) {
        append_cluster(all, cluster, true);
        if (member_is_true(cluster, "ran") && (!asked || member_is(cluster, "name", asked))) {
            append_cluster(matching, cluster, false);
            chosen = cluster;
            count++;
        }
    }
    if (count > 1)
        error_set(error, ERROR_USAGE, "a what-if is of one cluster, but several ran jobs; choose one of %s",
                  matching->str);
    else if (all->len == 0)
        error_set(error, ERROR_NOT_FOUND, "there are no jobs to try a change on; run quipu import jobs");
    else if (count == 0)
        error_set(error, ERROR_NOT_FOUND, "no job ran%s%s in that period; there are jobs of %s",
                  asked ? " on the cluster " : "", asked ? asked : "", all->str);
    return count == 1 ? chosen : NULL;
}

bool extent_find(Extent *extent, const Selection *asked, GError **error)
{
    const Period *period = &asked->filter.period;
    g_autoptr(Query) query = query_new("whatif_extent");
    query_text(query, "from", period->has_from ? day_format(period->from).text : "-infinity");
    query_text(query, "to", period->has_to ? day_format(period->to).text : "infinity");
    g_autoptr(json_t) clusters = query_objects(query, asked->db, error);
    const json_t *cluster = clusters ? choose(clusters, asked->filter.names[KEY_CLUSTER], error) : NULL;
    if (!cluster)
        return false;
    extent->cluster = g_strdup(member_text(cluster, "name"));
    extent->opens = member_int(cluster, "opens", 0);
    extent->closes = member_int(cluster, "closes", 0);
    Filter filter = {.names[KEY_CLUSTER] = extent->cluster};
    filter.period.has_from = member_day(cluster, "from", &filter.period.from);
    filter.period.has_to = member_day(cluster, "to", &filter.period.to);
    extent->selection = selection_new(asked->db, asked->scope, &filter, SHOWS_PEOPLE, error);
    return extent->selection != NULL;
}

void extent_clear(Extent *extent)
{
    g_clear_pointer(&extent->selection, selection_free);
    g_clear_pointer(&extent->cluster, g_free);
}

Query *extent_query(const Extent *extent, const char *name, GError **error)
{
    g_autoptr(Query) query = query_new(name);
    query_int(query, "opens", extent->opens);
    query_int(query, "closes", extent->closes);
    return selection_of_runs(extent->selection, query, error) ? g_steal_pointer(&query) : NULL;
}
