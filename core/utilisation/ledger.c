#include "core/utilisation/ledger.h"

Days *days_new(Zone *zone, Span shown, Span counted)
{
    bool any = !span_is_empty(counted);
    Day first = any ? zone_day(zone, counted.from) : 0;
    int count = any ? zone_day(zone, counted.to - 1) - first + 1 : 0;
    Days *days = g_malloc(sizeof *days + (gsize)(count + 1) * sizeof *days->starts);
    *days = (Days){.shown = shown, .counted = counted, .first = first, .count = count};
    for (int i = 0; i <= count; i++)
        days->starts[i] = zone_day_start(zone, first + i);
    return days;
}

Ledger *ledger_new(const Days *days)
{
    Ledger *ledger = g_malloc0(sizeof *ledger + (gsize)days->count * sizeof *ledger->by_day);
    ledger->days = days;
    return ledger;
}

/* Some days have 23 or 25 hours, so a division only comes near. */
int days_index(const Days *days, gint64 instant)
{
    int day = (int)MIN((instant - days->starts[0]) / DAY_S, days->count - 1);
    while (days->starts[day] > instant)
        day--;
    while (days->starts[day + 1] <= instant)
        day++;
    return day;
}

void ledger_add(Ledger *ledger, Span span, const Amounts *rates)
{
    const Days *days = ledger->days;
    span = span_within(span, days->counted);
    if (span_is_empty(span))
        return;
    for (int day = days_index(days, span.from); days->starts[day] < span.to; day++) {
        double seconds = (double)(MIN(span.to, days->starts[day + 1]) - MAX(span.from, days->starts[day]));
        for (int i = 0; i < AMOUNTS; i++)
            ledger->by_day[day].of[i] += rates->of[i] * seconds;
    }
}

void ledger_serve(Ledger *ledger, Span span, Size size)
{
    span = span_within(span, ledger->days->shown);
    if (span_is_empty(span))
        return;
    if (span_is_empty(ledger->served))
        ledger->served = span;
    if (span.to > ledger->served.to)
        ledger->size = (Size){0};
    ledger->served = (Span){MIN(ledger->served.from, span.from), MAX(ledger->served.to, span.to)};
    if (span.to == ledger->served.to)
        ledger->size = (Size){ledger->size.nodes + size.nodes, ledger->size.cpus + size.cpus,
                              ledger->size.gpus + size.gpus};
}
