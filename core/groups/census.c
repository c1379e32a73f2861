#include "core/groups/census.h"

#include "core/usage/usage.h"

static const char *const COLUMNS[] = {"month", "enabled", "new", "returned", "departed", NULL};

static json_t *rank(const GroupsContext *context, const Selection *selection, const CensusQuestion *question,
                    const char *figure, GError **error)
{
    const UsageQuestion largest = {.by = {1, {KEY_USER}},
                                   .sort = figure_find("figure", figure, NULL),
                                   .descending = true,
                                   .only_used = true,
                                   .figures = MAIN_FIGURES,
                                   .limit = question->limit};
    g_autoptr(Rows) rows = usage_rows(selection, &largest, error);
    if (!rows)
        return NULL;
    g_autoptr(json_t) total = rows_object(rows, 0);
    g_autoptr(json_t) ranking = json_array();
    double above = 0, all = member_number(total, figure);
    for (int place = 1; place < rows_count(rows); place++) {
        g_autoptr(json_t) row = rows_object(rows, place);
        double amount = member_number(row, figure);
        above += amount;
        json_array_append_new(ranking,
                              json_pack("{s:i, s:o, s:f, s:f, s:f}", "rank", place, "user",
                                        member_ref(question->hides_names ? NULL : row, "user"), "amount",
                                        amount, "share", amount / all, "running_share", above / all));
    }
    return groups_name_people(context, ranking, error) ? g_steal_pointer(&ranking) : NULL;
}

static void note(const json_t *total, const json_t *by_hours, Table *table)
{
    static const struct {
        const char *figure, *text;
    } LINES[] = {
        {"registered", "Ever registered"},
        {"ran_job", "Ran a job"},
        {"storage_only", "Only stored files"},
        {"inferred", "Counted from their first job or stored file, for want of a from date"},
        {"undated", "In no month, with no from date, job or file"},
        {"unlisted", "Ran jobs, but are not in the people file"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++)
        if (member_int(total, LINES[i].figure, 0))
            table_add_footnote(table, "%s: %d", LINES[i].text, (int)member_int(total, LINES[i].figure, 0));
    size_t count = json_array_size(by_hours);
    if (count > 1)
        table_add_footnote(table,
                           "The heaviest user had %.0f%% of the CPU hours, and the first %zu had %.0f%%",
                           100 * member_number(json_array_get(by_hours, 0), "share"), count,
                           100 * member_number(json_array_get(by_hours, count - 1), "running_share"));
}

json_t *census_take(const GroupsContext *context, const Selection *selection, GError **error)
{
    if (!selection->scope->admin) {
        error_set(error, ERROR_FORBIDDEN, "only admins may see the figures of the site's people");
        return NULL;
    }
    const Period *period = &selection->filter.period;
    g_autoptr(Query) query = query_new("census");
    groups_define(query, selection->scope->source, OF_DAYS);
    groups_define_spells(query);
    query_period(query, period);
    query_day(query, "to", period->has_to ? MIN(period->to, context->today) : context->today);
    return query_object(query, selection->db, error);
}

bool census_tabulate(const GroupsContext *context, const Selection *selection, const CensusQuestion *question,
                     Table *table, GError **error)
{
    g_autoptr(json_t) census = census_take(context, selection, error);
    g_autoptr(json_t) by_hours = census ? rank(context, selection, question, "cpu_hours", error) : NULL;
    json_t *by_jobs = by_hours ? rank(context, selection, question, "jobs_submitted", error) : NULL, *value;
    if (!by_jobs)
        return false;
    table_add_columns(table, COLUMNS);
    table_add_rows(table, member(census, "months"));
    json_object_del(census, "months");
    note(member(census, "total"), by_hours, table);
    const char *name;
    json_object_foreach(census, name, value)
        table_set(table, name, json_incref(value));
    table_set(table, "by_cpu_hours", g_steal_pointer(&by_hours));
    table_set(table, "by_jobs", by_jobs);
    return true;
}
