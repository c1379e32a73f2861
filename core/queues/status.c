#include "core/queues/status.h"

#include "core/queues/problems.h"

static const char *const COLUMNS[] = {"source", "cluster",    "state",  "succeeded_at",
                                      "age_s",  "-failed_at", "-error", NULL};

static void note_coverage(Table *table, const json_t *coverage)
{
    const char *cluster = member_text(coverage, "cluster");
    if (member(coverage, "first_day"))
        table_add_footnote(table, "%s: jobs from %s to %s", cluster, member_text(coverage, "first_day"),
                           member_text(coverage, "last_day"));
    else
        table_add_footnote(table, "%s: no jobs yet", cluster);
    size_t index;
    const json_t *gap;
    json_array_foreach(member(coverage, "gaps"), index, gap)
        table_add_footnote(table, "  Gap: none submitted from %s to %s", member_text(gap, "from"),
                           member_text(gap, "to"));
    gint64 runaways = member_int(coverage, "runaway_jobs", 0);
    if (runaways)
        table_add_footnote(
            table, "  Runaway jobs: %" G_GINT64_FORMAT "; sacctmgr show runawayjobs mends them", runaways);
}

bool status_tabulate(const QueuesContext *context, const json_t *problems, Table *table, GError **error)
{
    g_autoptr(Query) of_sources = query_new("status_sources");
    g_autoptr(Query) of_coverage = query_new("status_coverage");
    g_autoptr(json_t) sources = query_objects(of_sources, context->db, error);
    json_t *coverage = sources ? query_objects(of_coverage, context->db, error) : NULL, *item;
    if (!coverage)
        return false;
    table_add_columns(table, COLUMNS);
    size_t index;
    json_array_foreach(sources, index, item) {
        g_auto(GStrv) lines = g_strsplit(member(item, "error") ? member_text(item, "error") : "", "\n", -1);
        if (*lines)
            table_add_footnote(table, "%s failed at %s: %s", member_text(item, "source"),
                               member_text(item, "failed_at"), *lines);
        for (int line = 1; *lines && lines[line]; line++)
            table_add_footnote(table, "%s", lines[line]);
        table_add_row(table, json_incref(item));
    }
    json_array_foreach(coverage, index, item)
        note_coverage(table, item);
    table_set(table, "coverage", coverage);
    return problems_tabulate(context, problems, table, error);
}
