#include "handlers/resources.h"

#include "core/storage/quotas.h"
#include "core/usage/summary.h"

enum { DEFAULT_RANKING = 10 };

Reply *get_usage(Call *call, GError **error)
{
    const char *sort = call_text(call, "sort");
    UsageQuestion question = {.descending = sort && *sort == '-', .limit = call_number(call, "limit", 0)};
    if (!key_list_parse("by", call_text(call, "by"), 0, KEYS, &question.by, error) ||
        (sort && !(question.sort = figure_find("sort", sort + question.descending, error))))
        return NULL;
    g_autoptr(Selection) selection =
        call_select(call, key_list_has(&question.by, KEY_USER) ? SHOWS_PEOPLE : SHOWS_TOTALS, error);
    g_autoptr(Table) table = call_table(call);
    return selection && usage_tabulate(selection, &question, table, error) ? reply_table(call, table, "usage")
                                                                           : NULL;
}

Reply *get_summary(Call *call, GError **error)
{
    const char *figure = call_text(call, "figure");
    SummaryQuestion question = {.figure = FIGURES, .limit = call_number(call, "limit", DEFAULT_RANKING)};
    enum { QUOTA, ADVICE, EXTRAS };
    static const char *const extras[] = {[QUOTA] = "quota", [ADVICE] = "advice", NULL};
    bool included[EXTRAS] = {false};
    KeyList step;
    if (!call_includes(call, extras, included, error) ||
        !key_list_parse("step", call_text(call, "step"), KEY_DAY, KEYS, &step, error) ||
        !key_list_parse("stack", call_text(call, "stack"), 0, NAME_KEYS, &question.stack, error) ||
        !key_list_parse("rank", call_text(call, "rank"), 0, NAME_KEYS, &question.rank, error) ||
        (figure && !(question.figure = figure_find("figure", figure, error))))
        return NULL;
    question.step = step.count ? step.items[0] : KEY_DAY;
    bool by_user = key_list_has(&question.stack, KEY_USER) || key_list_has(&question.rank, KEY_USER);
    g_autoptr(Selection) selection = call_select(call, by_user ? SHOWS_PEOPLE : SHOWS_TOTALS, error);
    g_autoptr(Table) table = call_table(call);
    if (!selection || !summary_tabulate(selection, &question, table, error) ||
        (included[ADVICE] && !include_advice(call, selection, table, error)))
        return NULL;
    if (included[QUOTA]) {
        json_t *quota = quotas_fullest(call->db, call->api->settings, call->scope, error);
        if (!quota)
            return NULL;
        table_set(table, "quota", quota);
    }
    return reply_table(call, table, "usage");
}
