#include "core/groups/group_detail.h"

#include "core/groups/attention.h"
#include "core/groups/budgets.h"
#include "core/groups/members.h"
#include "core/parse/site_sheet.h"
#include "core/storage/quotas.h"
#include "core/storage/storage.h"
#include "core/usage/usage.h"

static const char *const GROUP_COLUMNS[] = {"group", "name", "kind", "parent", "members", "role", NULL};
static const char *const MEMBER_COLUMNS[] = {"user",           "name",
                                             "role",           "-group",
                                             "cpu_hours",      "gpu_hours",
                                             "-cpu_share",     "-gpu_share",
                                             "jobs_ended",     "-jobs_unsuccessful",
                                             "cpu_efficiency", "-mean_wait_s",
                                             "bytes",          "files",
                                             "-only_stores",   NULL};

static json_t *group_row(const Holdings *holdings, const char *group)
{
    json_t *known = directory_find(holdings->directory, group);
    json_t *row = member_is(known, "group", group) ? json_copy(known)
                                                   : json_pack("{s:s, s:n, s:n, s:n, s:n}", "group", group,
                                                               "name", "kind", "parent", "members");
    const char *role = scope_is_in(holdings->scope, group) ? "member" : NULL;
    json_object_set_new(row, "role", json_text(scope_leads(holdings->scope, group) ? "lead" : role));
    return row;
}

void groups_tabulate(const GroupsContext *context, Table *table)
{
    const Holdings *holdings = context->holdings;
    table_add_columns(table, GROUP_COLUMNS);
    size_t index;
    const json_t *group;
    json_array_foreach(holdings->directory->groups, index, group)
        if (scope_sees_group(holdings->scope, member_text(group, "group")))
            table_add_row(table, group_row(holdings, member_text(group, "group")));
}

static json_t *leads_of(const GroupsContext *context, const json_t *roll, const char *group, GError **error)
{
    g_autoptr(json_t) leads = json_array();
    const char *user;
    json_t *place;
    json_object_foreach((json_t *)roll, user, place)
        if (member_is(place, "role", "lead") && member_is(place, "group", group))
            json_array_append_new(leads, json_pack("{s:s}", "user", user));
    return groups_name_people(context, leads, error) ? g_steal_pointer(&leads) : NULL;
}

/* Null unless some row has the figure. */
static json_t *sum_under(const Directory *directory, const json_t *rows, const char *group,
                         const char *figure)
{
    double sum = 0;
    bool any = false;
    size_t index;
    const json_t *row;
    json_array_foreach(rows, index, row) {
        if (member(row, figure) && directory_is_under(directory, member_text(row, "group"), group)) {
            sum += member_number(row, figure);
            any = true;
        }
    }
    return !any ? json_null() : g_str_has_suffix(figure, "_hours") ? json_real(sum) : json_amount(sum);
}

static json_t *subgroups_of(const Holdings *holdings, const char *group, const json_t *ran,
                            const json_t *held)
{
    const Directory *directory = holdings->directory;
    json_t *list = json_array();
    size_t index;
    const json_t *child;
    json_array_foreach(directory->groups, index, child) {
        if (!member_is(child, "parent", group) ||
            !scope_sees_group(holdings->scope, member_text(child, "group")))
            continue;
        const char *name = member_text(child, "group");
        json_t *cpu_hours = sum_under(directory, ran, name, "cpu_hours");
        bool idle = json_is_null(cpu_hours);
        json_array_append_new(
            list, json_pack("{s:s, s:o, s:o, s:o, s:o, s:o}", "group", name, "name",
                            member_ref(child, "name"), "cpu_hours", idle ? json_real(0) : cpu_hours,
                            "gpu_hours", idle ? json_real(0) : sum_under(directory, ran, name, "gpu_hours"),
                            "bytes", sum_under(directory, held, name, "bytes"), "files",
                            sum_under(directory, held, name, "files")));
    }
    return list;
}

/* Takes `value` over. False if it is NULL, which is how its maker fails. */
static bool put(json_t *facts, const char *name, json_t *value)
{
    return value && json_object_set_new(facts, name, value) == 0;
}

static bool add_totals(const GroupsContext *context, const Selection *selection, json_t *facts,
                       GError **error)
{
    const Selection at_end = selection_up_to_end(selection);
    json_t *stored = NULL;
    g_autoptr(Rows) total = usage_rows(selection, &(UsageQuestion){0}, error);
    g_autoptr(json_t) ran = total ? usage_list(selection, KEY_GROUP, NULL, error) : NULL;
    g_autoptr(json_t) held =
        ran ? storage_rows(context->holdings, &at_end, &(StorageKeys){.by = {1, {KEY_GROUP}}}, &stored, error)
            : NULL;
    return held && put(facts, "total", rows_object(total, 0)) && put(facts, "storage", stored) &&
           put(facts, "subgroups",
               subgroups_of(context->holdings, selection->filter.names[KEY_GROUP], ran, held));
}

static bool is_of_interest(const json_t *budget, const Period *period)
{
    Day from, to;
    return budgets_in_force(budget) ||
           (period->has_from && period->has_to && member_day(budget, "from", &from) &&
            member_day(budget, "to", &to) && from <= period->to && to >= period->from);
}

/* These stand as today, whatever the period. */
static bool add_limits(const GroupsContext *context, const Selection *selection, json_t *facts,
                       GError **error)
{
    Selection now = *selection;
    now.filter.period = (Period){0};
    g_autoptr(json_t) budgets = budgets_list(context, &now, error);
    if (!budgets)
        return false;
    for (size_t i = json_array_size(budgets); i-- > 0;)
        if (!is_of_interest(json_array_get(budgets, i), &selection->filter.period))
            json_array_remove(budgets, i);
    g_autoptr(Query) shares = query_new("group_fair_share");
    groups_define(shares, selection->scope->source, OF_DAYS);
    query_text(shares, "name", selection->filter.names[KEY_GROUP]);
    query_text(shares, "cluster", selection->filter.names[KEY_CLUSTER]);
    const QuotaQuestion question = {.limit = QUOTA_USUAL_ROWS, .only_groups = true};
    return put(facts, "budgets", g_steal_pointer(&budgets)) &&
           put(facts, "fair_share", query_objects(shares, selection->db, error)) &&
           put(facts, "quotas", quotas_list(context->holdings, &now, &question, NULL, error));
}

static bool exists(const GroupsContext *context, const char *group, const json_t *facts)
{
    return member_is(directory_find(context->holdings->directory, group), "group", group) ||
           member(member(facts, "storage"), "as_of") || json_array_size(member(facts, "quotas")) ||
           g_strcmp0(group, "unassigned") == 0;
}

bool group_detail_tabulate(const GroupsContext *context, const Selection *selection, Table *table,
                           GError **error)
{
    const Scope *scope = selection->scope;
    const char *group = selection->filter.names[KEY_GROUP];
    bool sees_members = scope->admin || scope_leads(scope, group);
    Filter filter = selection->filter;
    filter.names[KEY_USER] = sees_members ? NULL : scope->user;
    g_autoptr(Selection) people = selection_new(selection->db, scope, &filter, SHOWS_PEOPLE, error);
    g_autoptr(json_t) roll = people ? members_roll(selection, error) : NULL;
    g_autoptr(json_t) facts =
        json_pack("{s:o, s:b}", "group", group_row(context->holdings, group), "sees_members", sees_members);
    if (!roll || !put(facts, "leads", leads_of(context, roll, group, error)) ||
        !add_totals(context, selection, facts, error) || !add_limits(context, selection, facts, error))
        return false;
    if (!exists(context, group, facts))
        return fail(error, ERROR_NOT_FOUND, "no group is called \"%s\"; quipu groups lists them", group);
    g_autoptr(json_t) members = members_list(context, people, roll, member(facts, "total"), error);
    if (!members ||
        !put(facts, "attention", attention_list(&(Evidence){context, people, facts, members, roll}, error)))
        return false;
    table_add_columns(table, MEMBER_COLUMNS);
    table_add_rows(table, members);
    attention_note(member(facts, "attention"), table);
    site_sheet_note(context->holdings->problems, table);
    if (table_format(table) == FORMAT_TABLE)
        json_object_update(member(facts, "total"), member(facts, "storage"));
    const char *name;
    json_t *value;
    json_object_foreach(facts, name, value)
        table_set(table, name, json_incref(value));
    return true;
}
