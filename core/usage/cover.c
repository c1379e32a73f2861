#include "core/usage/cover.h"

#include "core/import/tier.h"

/* Beyond every stored day, and each the first of a year. */
enum { OPEN_START = -365, OPEN_END = 84371 };

typedef struct {
    Query *query;
    bool by_people;
    int parts;
} Cover;

/* A test of `part` in the WHERE, unlike a WHERE in each part, lets PostgreSQL read the tables without copying
 * rows. */
static void add_part(Cover *cover, CalendarSpan span, Day from, Day until)
{
    Query *query = cover->query;
    int part = cover->parts++;
    g_autofree char *opens = g_strdup_printf("opens_%d", part), *closes = g_strdup_printf("closes_%d", part);
    query_day(query, opens, from);
    query_day(query, closes, until);
    query_add(query, "parts", "%sSELECT %d AS part, * FROM %s\n", part ? "UNION ALL " : "", part,
              TIER_TABLES[span]);
    query_add(query, "in_part", " OR part = %d AND r.day >= {%s}::date AND r.day < {%s}::date", part, opens,
              closes);
    if (span == SPAN_MONTH && cover->by_people) {
        query_day(query, "months_from", from);
        query_day(query, "months_until", until);
        query_include(query, "moves", "usage_moves");
        query_include(query, "parts", "usage_days_of_moved");
        query_add(query, "in_part", " AND (r.user_id, r.day) NOT IN ({moves}) OR part = -1");
    }
}

static void add_days(Cover *cover, CalendarSpan span, Day from, Day until)
{
    Day first = day_first_after(from - 1, span), end = day_first_of(until, span);
    if (span != SPAN_DAY && first >= end) {
        add_days(cover, span - 1, from, until);
        return;
    }
    add_part(cover, span, first, end);
    if (from < first)
        add_days(cover, span - 1, from, first);
    if (end < until)
        add_days(cover, span - 1, end, until);
}

static CalendarSpan widest_span(const KeyList *keys)
{
    if (key_list_has(keys, KEY_DAY) || key_list_has(keys, KEY_WEEK))
        return SPAN_DAY;
    return key_list_has(keys, KEY_MONTH) ? SPAN_MONTH : SPAN_YEAR;
}

bool cover_is_of_everybody(const Selection *selection, const KeyList *by)
{
    for (Key key = 0; key < NAME_KEYS; key++)
        if (key != KEY_CLUSTER && key != KEY_PARTITION && key != KEY_GPU_TYPE &&
            (selection->filter.names[key] || key_list_has(by, key)))
            return false;
    return !selection->own_only && !selection->or_led_only;
}

void cover_selection(const Selection *selection, Query *query, const KeyList *by)
{
    const Period *period = &selection->filter.period;
    Cover cover = {query, selection->scope->source == GROUPS_PEOPLE, 0};
    selection_of_days(selection, query);
    query_add(query, "sums", "(SELECT * FROM ({parts}) AS r WHERE false {in_part})");
    query_add(query, "totals", cover_is_of_everybody(selection, by) ? "partition_day" : "{sums}");
    add_days(&cover, MIN(widest_span(by), cover.by_people ? SPAN_MONTH : SPAN_YEAR),
             period->has_from ? period->from : OPEN_START, period->has_to ? period->to + 1 : OPEN_END);
}
