#include "core/alerts/watch.h"

#include "core/groups/budgets.h"
#include "core/storage/filesystems.h"
#include "core/storage/quotas.h"

static void add_storage(json_t *list, const char *of, const json_t *row)
{
    size_t index;
    const json_t *outlook;
    json_array_foreach(member(row, "forecast"), index, outlook) {
        /* Many users live near their limit for good, so only the limit itself is news. */
        if (!member(outlook, "capacity") || (member(row, "user") && member_number(outlook, "threshold") < 1))
            continue;
        json_t *item = json_pack("{s:s}", "of", of);
        members_copy(item, row,
                     (const char *const[]){"filesystem", "group", "user", "holder", "measure", NULL});
        members_copy(item, outlook,
                     (const char *const[]){"used", "capacity", "threshold", "passed", "date", "earliest",
                                           "latest", "as_of", NULL});
        json_array_append_new(list, item);
    }
}

static void add_budget(json_t *list, const json_t *budget)
{
    json_t *item =
        json_pack("{s:s, s:o, s:i, s:b, s:o, s:o}", "of", "budget", "capacity", member_ref(budget, "budget"),
                  "threshold", 1, "passed", member_is(budget, "state", "spent"), "date",
                  member_ref(budget, "runs_out"), "holder", member_ref(budget, "gpu_type"));
    members_copy(item, budget,
                 (const char *const[]){"filesystem", "group", "user", "measure", "used", "earliest", "latest",
                                       "as_of", NULL});
    json_array_append_new(list, item);
}

static int soonest_first(const json_t *a, const json_t *b)
{
    int order = member_is_true(b, "passed") - member_is_true(a, "passed");
    order = order ? order : !member(a, "date") - !member(b, "date");
    return order ? order : g_strcmp0(member_text(a, "date"), member_text(b, "date"));
}

json_t *watch_list(const GroupsContext *context, const Selection *selection, Day until, GError **error)
{
    const Holdings *holdings = context->holdings;
    const char *const *names = selection->filter.names;
    const QuotaQuestion question = {QUOTA_ROW_LIMIT, .only_limited = true, .until = until};
    g_autoptr(json_t) quotas = quotas_list(holdings, selection, &question, NULL, error);
    g_autoptr(json_t) filesystems = !quotas ? NULL
                                    : names[KEY_USER] || names[KEY_GROUP]
                                        ? json_array()
                                        : filesystems_list(holdings, selection, false, error);
    g_autoptr(json_t) budgets = !filesystems ? NULL
                                : names[KEY_USER] || holdings->filesystem_id
                                    ? json_array()
                                    : budgets_list(context, selection, error);
    if (!budgets)
        return NULL;
    json_t *list = json_array();
    size_t index;
    const json_t *row;
    json_array_foreach(filesystems, index, row)
        add_storage(list, "filesystem", row);
    json_array_foreach(quotas, index, row)
        add_storage(list, member(row, "user") ? "user" : "group", row);
    json_array_foreach(budgets, index, row)
        if (budgets_in_force(row))
            add_budget(list, row);
    json_sort(list, soonest_first);
    return list;
}

bool watch_is_due(const json_t *row, Day until, bool at_worst)
{
    const char *day = member_text(row, at_worst && member(row, "earliest") ? "earliest" : "date");
    return member_is_true(row, "passed") || (day && g_strcmp0(day, day_format(until).text) <= 0);
}
