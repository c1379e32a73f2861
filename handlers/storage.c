#include "handlers/resources.h"

#include "core/storage/filesystems.h"
#include "core/storage/prospects.h"
#include "core/storage/quotas.h"
#include "core/storage/storage.h"

Holdings *call_holdings(const Call *call, GError **error)
{
    return holdings_new(call->db, call->api->settings, call->scope, call_text(call, "filesystem"), error);
}

Reply *get_storage(Call *call, GError **error)
{
    StorageKeys keys;
    if (!storage_keys_parse(call_text(call, "by"), &keys, error))
        return NULL;
    g_autoptr(Selection) selection =
        call_select(call, key_list_has(&keys.by, KEY_USER) ? SHOWS_PEOPLE : SHOWS_TOTALS, error);
    g_autoptr(Holdings) holdings = selection ? call_holdings(call, error) : NULL;
    g_autoptr(Table) table = call_table(call);
    return holdings && storage_tabulate(holdings, selection, &keys, table, error)
               ? reply_table(call, table, "storage")
               : NULL;
}

Reply *get_quotas(Call *call, GError **error)
{
    g_autoptr(Table) table = call_table(call);
    gint64 usual = table_format(table) == FORMAT_CSV ? QUOTA_ROW_LIMIT : QUOTA_USUAL_ROWS;
    const QuotaQuestion question = {.limit = call_number(call, "limit", usual),
                                    .with_history = call_text(call, "include") != NULL};
    g_autoptr(Selection) selection = call_select(call, SHOWS_TOTALS, error);
    g_autoptr(Holdings) holdings = selection ? call_holdings(call, error) : NULL;
    return holdings && quotas_tabulate(holdings, selection, &question, table, error)
               ? reply_table(call, table, "quotas")
               : NULL;
}

Reply *get_filesystems(Call *call, GError **error)
{
    enum { HISTORY, RANKINGS, EXTRAS };
    static const char *const extras[] = {[HISTORY] = "history", [RANKINGS] = "rankings", NULL};
    bool included[EXTRAS] = {false};
    if (!call_includes(call, extras, included, error))
        return NULL;
    g_autoptr(Selection) selection = call_select(call, SHOWS_TOTALS, error);
    g_autoptr(Holdings) holdings = selection ? call_holdings(call, error) : NULL;
    g_autoptr(Table) table = call_table(call);
    return holdings && filesystems_tabulate(holdings, selection, included[HISTORY], included[RANKINGS], table,
                                            error)
               ? reply_table(call, table, "filesystems")
               : NULL;
}

Reply *get_forecast(Call *call, GError **error)
{
    const ProspectQuestion question = {call_text(call, "model"), call_text(call, "growth"),
                                       call_text(call, "add"), call_text(call, "include") != NULL};
    g_autoptr(Selection) selection = call_select(call, SHOWS_TOTALS, error);
    g_autoptr(Holdings) holdings = selection ? call_holdings(call, error) : NULL;
    g_autoptr(Table) table = call_table(call);
    return holdings && prospects_tabulate(holdings, selection, &question, table, error)
               ? reply_table(call, table, "forecast")
               : NULL;
}
