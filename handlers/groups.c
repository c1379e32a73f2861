/* Groups, people, budgets, and what is about to run out. */
#include "handlers/resources.h"

#include "core/alerts/alerts.h"
#include "core/alerts/metrics.h"
#include "core/base/zone.h"
#include "core/groups/budgets.h"
#include "core/groups/census.h"
#include "core/groups/group_detail.h"

enum { DEFAULT_RANKING = 10 };

typedef struct {
    Selection *selection;
    Holdings *holdings;
    Table *table;
    GroupsContext context;
} Asking;

static void asking_clear(Asking *asking)
{
    g_clear_pointer(&asking->selection, selection_free);
    g_clear_pointer(&asking->holdings, holdings_free);
    g_clear_pointer(&asking->table, table_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Asking, asking_clear)

static bool asking_open(Asking *asking, Call *call, GError **error)
{
    g_autoptr(Zone) zone = zone_new(call->api->settings->timezone, error);
    if (!zone || !(asking->selection = call_select(call, SHOWS_TOTALS, error)) ||
        !(asking->holdings = call_holdings(call, error)))
        return false;
    asking->table = call_table(call);
    asking->context = (GroupsContext){call->api->settings, asking->holdings, zone_today(zone)};
    return true;
}

static bool chose(const Call *call, const char *name, const char *choice)
{
    return call_text(call, name) && g_ascii_strcasecmp(call_text(call, name), choice) == 0;
}

Reply *get_groups(Call *call, GError **error)
{
    g_auto(Asking) asking = {0};
    if (!asking_open(&asking, call, error))
        return NULL;
    groups_tabulate(&asking.context, asking.table);
    return reply_table(call, asking.table, "groups");
}

Reply *get_group(Call *call, GError **error)
{
    g_hash_table_insert(call->parameters, (char *)KEY_NAMES[KEY_GROUP], g_strdup(call->id));
    g_auto(Asking) asking = {0};
    return asking_open(&asking, call, error) &&
                   group_detail_tabulate(&asking.context, asking.selection, asking.table, error)
               ? reply_table(call, asking.table, "members")
               : NULL;
}

Reply *get_budgets(Call *call, GError **error)
{
    g_auto(Asking) asking = {0};
    return asking_open(&asking, call, error) &&
                   budgets_tabulate(&asking.context, asking.selection, asking.table, error)
               ? reply_table(call, asking.table, "budgets")
               : NULL;
}

Reply *get_people(Call *call, GError **error)
{
    const CensusQuestion question = {call_number(call, "limit", DEFAULT_RANKING),
                                     chose(call, "names", "hide")};
    g_auto(Asking) asking = {0};
    return asking_open(&asking, call, error) &&
                   census_tabulate(&asking.context, asking.selection, &question, asking.table, error)
               ? reply_table(call, asking.table, "people")
               : NULL;
}

Reply *get_alerts(Call *call, GError **error)
{
    const AlertQuestion question = {(int)call_number(call, "days", WATCH_USUAL_DAYS),
                                    chose(call, "passed", "hide"), chose(call, "by", "earliest")};
    g_auto(Asking) asking = {0};
    return asking_open(&asking, call, error) &&
                   alerts_tabulate(&asking.context, asking.selection, &question, asking.table, error)
               ? reply_table(call, asking.table, "alerts")
               : NULL;
}

Reply *get_metrics(Call *call, GError **error)
{
    g_auto(Asking) asking = {0};
    GString *text =
        asking_open(&asking, call, error) ? metrics_write(&asking.context, asking.selection, error) : NULL;
    return text ? reply_new(200, "text/plain; version=0.0.4; charset=utf-8", text) : NULL;
}
