#include "core/usage/usage.h"

#include "core/store/labels.h"
#include "core/usage/cover.h"
#include "core/usage/site_data.h"

static void add_key(Query *query, const UsageQuestion *question, int index)
{
    Key key = question->by.items[index];
    const char *sql = key_sql(key), *name = KEY_NAMES[key];
    if (question->kept && index == question->by.count - 1) {
        query_ints(query, "kept", question->kept);
        query_add(query, "key_values", "CASE WHEN %s = ANY ({kept}::integer[]) THEN %s ELSE %d END AS _%s, ",
                  sql, sql, LABEL_OTHERS, name);
    } else {
        query_add(query, "key_values", "%s AS _%s, ", sql, name);
    }
    query_add(query, "key_names", "_%s, ", name);
    if (key < NAME_KEYS)
        query_add(query, "key_labels", "label_name(_%s) COLLATE \"C\" AS \"%s\", ", name, name);
    else
        query_add(query, "key_labels", "to_char(_%s::timestamp, '%s') AS \"%s\", ", name, key_pattern(key),
                  name);
    query_add(query, "order", ", \"%s\"", name);
    query_add(query, "set", ", _%s IS NULL", name);
}

static void add_set(Query *query, const KeyList *set)
{
    for (int i = 0; i < set->count; i++)
        query_add(query, "key_set", "%s_%s%s", i == 0 ? "(" : "", KEY_NAMES[set->items[i]],
                  i + 1 < set->count ? ", " : "),");
}

static bool asks_for(const UsageQuestion *question, const char *figure)
{
    return !question->figures || g_strv_contains(question->figures, figure);
}

static Query *usage_query(const Selection *selection, const UsageQuestion *question)
{
    Query *query = query_new("usage");
    cover_selection(selection, query, &question->by);
    bool skips_users = question->skips_users || !asks_for(question, "users");
    /* If users are not read with the sums, PostgreSQL leaves out those sums that no figure uses. */
    bool reads_once = !skips_users && !question->figures && !cover_is_of_everybody(selection, &question->by);
    query_add(query, "inlined", reads_once ? "MATERIALIZED" : "NOT MATERIALIZED");
    if (skips_users)
        query_add(query, "active", "{key_values} r.user_id AS person FROM usage_day AS r WHERE false");
    else if (reads_once)
        query_add(query, "active", "{key_names} unnest(people) AS person FROM finest");
    else
        query_add(query, "active",
                  "{key_values} r.user_id AS person FROM {sums} AS r WHERE {is_active} {where}");
    query_add(query, "is_active", "(wall_ms > 0 OR gpu_ms > 0 OR jobs_started > 0)");
    if (question->sort)
        query_add(query, "by_figure", ", %s %s NULLS LAST", question->sort->name,
                  question->descending ? "DESC" : "ASC");
    query_int(query, "each", question->limit ? question->limit : G_MAXINT32);
    if (question->sort && question->only_used)
        query_add(query, "row_test", "%s > 0", question->sort->name);
    else
        query_add(query, "row_test", "true");
    for (int i = 0; i < question->by.count; i++)
        add_key(query, question, i);
    query_add(query, "is_total", "true");
    for (int i = 0; i < question->by.count; i++)
        query_add(query, "is_total", " AND grouping(_%s) = 1", KEY_NAMES[question->by.items[i]]);
    for (const Figure *figure = FIGURES; figure->name; figure++)
        if (asks_for(question, figure->name))
            query_add(query, "figures", "%s AS %s, ", figure->sql, figure->name);
    return query;
}

Rows *usage_rows(const Selection *selection, const UsageQuestion *question, GError **error)
{
    g_autoptr(Query) query = usage_query(selection, question);
    add_set(query, &question->by);
    query_int(query, "limit", question->limit ? question->limit : USAGE_ROW_LIMIT + 1);
    return usage_within_limit(query_rows(query, selection->db, error), error);
}

/* Outside its own set a key has no id, where an unknown name has 0. */
static void file_row(json_t *lists, const Rows *rows, int index, const UsageQuestion *question)
{
    const KeyList *keys = &question->by;
    int first_id = rows_width(rows) - 2 - keys->count;
    g_autoptr(GString) set = g_string_new(NULL);
    for (int i = 0; i < keys->count; i++)
        if (rows_text(rows, index, first_id + i))
            g_string_append_printf(set, "%s%s", set->len ? "," : "", KEY_NAMES[keys->items[i]]);
    if (!member(lists, set->str))
        json_object_set_new(lists, set->str, json_array());
    json_t *list = member(lists, set->str);
    if (question->limit && (gint64)json_array_size(list) >= question->limit)
        return;
    json_t *row = rows_object(rows, index);
    for (int i = 0; i < keys->count; i++)
        if (!rows_text(rows, index, first_id + i))
            json_object_del(row, KEY_NAMES[keys->items[i]]);
    json_array_append_new(list, row);
}

json_t *usage_lists(const Selection *selection, const UsageQuestion *question, const KeyList *sets,
                    GError **error)
{
    g_autoptr(Query) query = usage_query(selection, question);
    for (; sets->count; sets++)
        add_set(query, sets);
    query_int(query, "limit", USAGE_ROW_LIMIT + 1);
    g_autoptr(Rows) rows = usage_within_limit(query_rows(query, selection->db, error), error);
    json_t *lists = rows ? json_object() : NULL;
    for (int index = 0; rows && index < rows_count(rows); index++)
        file_row(lists, rows, index, question);
    return lists;
}

json_t *usage_list(const Selection *selection, Key key, const char *const *figures, GError **error)
{
    g_autoptr(Rows) rows =
        usage_rows(selection, &(UsageQuestion){.by = {1, {key}}, .figures = figures}, error);
    json_t *list = rows ? json_array() : NULL;
    for (int row = 1; rows && row < rows_count(rows); row++)
        json_array_append_new(list, rows_object(rows, row));
    return list;
}

Rows *usage_within_limit(Rows *taken, GError **error)
{
    g_autoptr(Rows) rows = taken;
    if (rows && rows_count(rows) - 1 > USAGE_ROW_LIMIT) {
        error_set(error, ERROR_LIMIT,
                  "the answer passes the limit of %d rows; ask for fewer keys or a shorter period",
                  USAGE_ROW_LIMIT);
        return NULL;
    }
    return g_steal_pointer(&rows);
}

json_t *usage_total(const Rows *rows, const KeyList *by)
{
    json_t *total = rows_object(rows, 0);
    for (int i = 0; i < by->count; i++)
        json_object_del(total, KEY_NAMES[by->items[i]]);
    return total;
}

/* In text, nothing else tells all time from a period, or an idle period from one that the data lacks. */
static bool note_period(const Selection *selection, Table *table, GError **error)
{
    if (table_format(table) != FORMAT_TABLE)
        return true;
    g_autoptr(json_t) data = site_data_describe(selection->db, error);
    const Period *period = &selection->filter.period;
    Day first, last;
    if (!member_day(data, "first_day", &first) || !member_day(data, "last_day", &last))
        return data != NULL;
    if (!period->has_from && !period->has_to)
        table_add_footnote(table, "All time, %s to %s; --period chooses a part", day_format(first).text,
                           day_format(last).text);
    else if (!period_meets(period, first, last))
        table_add_footnote(table, "No job is known of this period; the data covers %s to %s",
                           day_format(first).text, day_format(last).text);
    return true;
}

bool usage_tabulate(const Selection *selection, const UsageQuestion *question, Table *table, GError **error)
{
    g_autoptr(Rows) rows = usage_rows(selection, question, error);
    if (!rows)
        return false;
    for (int i = 0; i < question->by.count; i++)
        table_add_column(table, KEY_NAMES[question->by.items[i]], true);
    for (const Figure *figure = FIGURES; figure->name; figure++)
        if (asks_for(question, figure->name))
            table_add_column(table, figure->name, figure->brief || figure == question->sort);
    for (int row = question->by.count ? 1 : 0; row < rows_count(rows); row++)
        table_add_row(table, rows_object(rows, row));
    selection_note_unknown_names(selection, table);
    table_set(table, "total", usage_total(rows, &question->by));
    return note_period(selection, table, error);
}
