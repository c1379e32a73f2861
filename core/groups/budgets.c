#include "core/groups/budgets.h"

#include "core/groups/budget_file.h"
#include "core/parse/site_sheet.h"
#include "core/usage/site_data.h"

static const char *const COLUMNS[] = {"group",     "-cluster",     "measure",      "gpu_type", "-source",
                                      "from",      "to",           "-as_of",       "budget",   "used",
                                      "left",      "share",        "pace_per_day", "state",    "runs_out",
                                      "-expected", "-half_life_s", "-estimated",   NULL};

/* Days that the jobs have not reached would pass for idle ones. */
static bool set_clock(const GroupsContext *context, const Period *period, BudgetClock *clock, GError **error)
{
    g_autoptr(json_t) data = site_data_describe(context->holdings->db, error);
    if (!data)
        return false;
    Day today = period->has_to ? period->to : context->today, as_of = MIN(today, context->today), last;
    if (!period->has_to && member_day(data, "last_day", &last))
        as_of = MIN(as_of, last);
    *clock = (BudgetClock){today, as_of, as_of - (as_of == context->today)};
    return true;
}

static void add_of_slurm(const json_t *rows, bool is_now, GArray *budgets)
{
    size_t index;
    const json_t *row;
    json_array_foreach(rows, index, row) {
        bool resets = member(row, "first_day") != NULL;
        Budget budget = {
            member_text(row, "group"),
            member_text(row, "measure"),
            member_text(row, "cluster"),
            member_text(row, "gpu_type"),
            {resets, resets, (Day)member_int(row, "first_day", 0), (Day)member_int(row, "last_day", 0)},
            member_number(row, "budget"),
            .from_slurm = true,
            .half_life_s = member_int(row, "half_life_s", 0),
            .counted = is_now && member(row, "counted") ? member_number(row, "counted") : -1};
        g_array_append_val(budgets, budget);
    }
}

static bool is_wanted(const GroupsContext *context, const Selection *selection, const Budget *budget)
{
    const Scope *scope = selection->scope;
    const char *group = selection->filter.names[KEY_GROUP], *cluster = selection->filter.names[KEY_CLUSTER];
    return scope_sees_group(scope, budget->group) &&
           (!group || directory_is_under(context->holdings->directory, budget->group, group)) &&
           (!cluster || !budget->cluster || g_strcmp0(cluster, budget->cluster) == 0);
}

static Rows *read_days(const Selection *selection, const GArray *budgets, Day as_of, GError **error)
{
    static const char *const slots[] = {"groups",    "clusters",   "measures",
                                        "gpu_types", "first_days", "of_slurm"};
    g_autoptr(Query) query = query_new("budget_days");
    Day earliest = as_of;
    for (size_t slot = 0; slot < G_N_ELEMENTS(slots); slot++) {
        g_auto(GStrv) values = g_new0(char *, budgets->len + 1);
        for (guint i = 0; i < budgets->len; i++) {
            const Budget *budget = &g_array_index(budgets, Budget, i);
            DayText first = day_format(budget->period.from);
            const char *all[] = {budget->group,    budget->cluster, budget->measure,
                                 budget->gpu_type, first.text,      budget->from_slurm ? "t" : "f"};
            values[i] = g_strdup(all[slot] ? all[slot] : "");
            earliest = MIN(earliest, budget->period.from);
        }
        query_texts(query, slots[slot], (const char *const *)values);
    }
    groups_define(query, selection->scope->source, OF_DAYS);
    query_day(query, "first_day", earliest);
    query_day(query, "last_day", as_of);
    return query_binary_rows(query, selection->db, error);
}

static int by_group(const json_t *a, const json_t *b)
{
    int order = g_strcmp0(member_text(a, "group"), member_text(b, "group"));
    return order ? order : g_strcmp0(member_text(a, "from"), member_text(b, "from"));
}

static json_t *describe_all(const Selection *selection, const GArray *budgets, const BudgetClock *clock,
                            GError **error)
{
    if (budgets->len == 0)
        return json_array();
    g_autoptr(Rows) rows = read_days(selection, budgets, clock->as_of, error);
    if (!rows)
        return NULL;
    g_autoptr(GArray) days = g_array_new(FALSE, FALSE, sizeof(DayHours));
    json_t *list = json_array();
    for (int i = 0, next = 0; i < (int)budgets->len; i++, g_array_set_size(days, 0)) {
        for (; next < rows_count(rows) && rows_int(rows, next, 0, 0) == i; next++) {
            DayHours day = {(Day)rows_int(rows, next, 1, 0),
                            (double)rows_int(rows, next, 2, 0) / (1000 * HOUR_S)};
            g_array_append_val(days, day);
        }
        json_array_append_new(list, budget_describe(&g_array_index(budgets, Budget, i), days, clock));
    }
    json_sort(list, by_group);
    return list;
}

json_t *budgets_list(const GroupsContext *context, const Selection *selection, GError **error)
{
    const Holdings *holdings = context->holdings;
    BudgetClock clock;
    if (!set_clock(context, &selection->filter.period, &clock, error))
        return NULL;
    g_autoptr(Query) query = query_new("budgets_of_slurm");
    query_day(query, "day", clock.today);
    g_autoptr(json_t) of_slurm =
        holdings->scope->source == GROUPS_ACCOUNT ? query_objects(query, holdings->db, error) : json_array();
    if (!of_slurm)
        return NULL;
    g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Budget));
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(Budget));
    budget_file_read(context->settings, holdings->directory, all, strings, holdings->problems);
    add_of_slurm(of_slurm, clock.today >= context->today, all);
    for (guint i = 0; i < all->len; i++)
        if (is_wanted(context, selection, &g_array_index(all, Budget, i)))
            g_array_append_val(wanted, g_array_index(all, Budget, i));
    return describe_all(selection, wanted, &clock, error);
}

bool budgets_in_force(const json_t *row)
{
    return !member_is(row, "state", "upcoming") && !member_is(row, "state", "ended");
}

bool budgets_tabulate(const GroupsContext *context, const Selection *selection, Table *table, GError **error)
{
    g_autoptr(json_t) rows = budgets_list(context, selection, error);
    if (!rows)
        return false;
    table_add_columns(table, COLUMNS);
    table_add_rows(table, rows);
    if (json_array_size(rows) == 0)
        table_add_footnote(table, "There is no budget, in the site's budgets.csv or as GrpTRESMins");
    site_sheet_note(context->holdings->problems, table);
    return true;
}
