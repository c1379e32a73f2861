#include "core/usage/summary.h"

#include "core/store/labels.h"
#include "core/usage/cover.h"
#include "core/usage/waits.h"

/* With "(others)", the six colours that a chart may have. */
enum { MOST_SERIES = 5 };

/* An open end of the period is closed by the data. */
static bool add_period(const Selection *selection, Table *table, GError **error)
{
    Period period = selection->filter.period;
    if (!period.has_from || !period.has_to) {
        g_autoptr(Query) query = query_new("usage_span");
        selection_of_days(selection, query);
        g_autoptr(Rows) rows = query_rows(query, selection->db, error);
        if (!rows)
            return false;
        bool any = rows_text(rows, 0, 0) != NULL;
        period = (Period){period.has_from || any, period.has_to || any,
                          period.has_from ? period.from : (Day)rows_int(rows, 0, 0, 0),
                          period.has_to ? period.to : (Day)rows_int(rows, 0, 1, 0)};
    }
    table_set(table, "from", json_day(period.has_from, period.from));
    table_set(table, "to", json_day(period.has_to, period.to));
    json_t *waits = waits_spread(selection, error);
    if (waits)
        table_set(table, "waits", waits);
    return waits != NULL;
}

static bool add_previous(const Selection *selection, Table *table, GError **error)
{
    Selection before = *selection;
    const Period *period = &before.filter.period;
    if (!period_before(&selection->filter.period, &before.filter.period)) {
        table_set(table, "previous", json_null());
        return true;
    }
    g_autoptr(Rows) total = usage_rows(&before, &(UsageQuestion){0}, error);
    json_t *waits = total ? waits_spread(&before, error) : NULL;
    if (waits)
        table_set(table, "previous",
                  json_pack("{s:o, s:o, s:o, s:o}", "from", json_day(true, period->from), "to",
                            json_day(true, period->to), "total", rows_object(total, 0), "waits", waits));
    return waits != NULL;
}

/* Adds the largest by each of the keys to `ranked`, from one pass. */
static bool rank_by(const Selection *selection, const SummaryQuestion *question, const KeyList *keys,
                    json_t *ranked, GError **error)
{
    const UsageQuestion largest = {.by = *keys,
                                   .sort = question->figure,
                                   .descending = true,
                                   .only_used = true,
                                   .figures = MAIN_FIGURES,
                                   .limit = MAX(question->limit, MOST_SERIES)};
    KeyList sets[KEYS + 1] = {0};
    for (int i = 0; i < keys->count; i++)
        sets[i] = (KeyList){1, {keys->items[i]}};
    g_autoptr(json_t) lists = keys->count ? usage_lists(selection, &largest, sets, error) : json_object();
    json_object_update(ranked, lists);
    return lists != NULL;
}

/* The keys that the sums of everybody together can answer go apart, which leaves the rest far fewer groups.
 */
static json_t *rank(const Selection *selection, const SummaryQuestion *question, bool with_rankings,
                    GError **error)
{
    KeyList of_everybody = {0}, rest = {0};
    for (Key key = 0; key < NAME_KEYS; key++) {
        KeyList *keys = cover_is_of_everybody(selection, &(KeyList){1, {key}}) ? &of_everybody : &rest;
        if (key_list_has(&question->stack, key) || (with_rankings && key_list_has(&question->rank, key)))
            keys->items[keys->count++] = key;
    }
    g_autoptr(json_t) ranked = json_object();
    return rank_by(selection, question, &of_everybody, ranked, error) &&
                   rank_by(selection, question, &rest, ranked, error)
               ? g_steal_pointer(&ranked)
               : NULL;
}

static bool add_chart(const Selection *selection, const SummaryQuestion *question, const json_t *ranked,
                      Table *table, GError **error)
{
    UsageQuestion chart = {.by = {1, {question->step}}, .figures = MAIN_FIGURES};
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(gint64));
    json_t *series = json_array();
    table_set(table, "series", series);
    if (question->stack.count) {
        Key key = question->stack.items[0];
        const json_t *rows = member(ranked, KEY_NAMES[key]);
        for (size_t row = 0; row < MIN(json_array_size(rows), MOST_SERIES); row++) {
            const char *name = member_text(json_array_get(rows, row), KEY_NAMES[key]);
            gint64 id = LABEL_UNKNOWN;
            if (name && !label_find(selection->db, name, &id, error))
                return false;
            json_array_append_new(series, json_text(name));
            g_array_append_val(kept, id);
        }
        chart = (UsageQuestion){.by = {2, {question->step, key}}, .kept = kept, .figures = MAIN_FIGURES};
    }
    return usage_tabulate(selection, &chart, table, error);
}

static json_t *rankings_of(const SummaryQuestion *question, const json_t *ranked)
{
    json_t *top = json_object();
    for (int i = 0; i < question->rank.count; i++) {
        const char *key = KEY_NAMES[question->rank.items[i]];
        json_t *list = member(ranked, key) ? member_ref(ranked, key) : json_array();
        json_truncate(list, (size_t)question->limit);
        json_object_set_new(top, key, list);
    }
    return top;
}

bool summary_tabulate(const Selection *selection, const SummaryQuestion *question, Table *table,
                      GError **error)
{
    bool is_whole = table_format(table) == FORMAT_JSON;
    g_autoptr(json_t) ranked = rank(selection, question, is_whole, error);
    if (!ranked || !add_chart(selection, question, ranked, table, error))
        return false;
    if (!is_whole)
        return true;
    g_autoptr(Rows) total = usage_rows(selection, &(UsageQuestion){0}, error);
    if (!total || !add_period(selection, table, error) || !add_previous(selection, table, error))
        return false;
    table_set(table, "total", rows_object(total, 0));
    table_set(table, "top", rankings_of(question, ranked));
    return true;
}
