#include "core/utilisation/cluster_time.h"

#include "core/store/query.h"

static int days_in_month(Day first)
{
    return day_first_after(first, SPAN_MONTH) - first;
}

static bool opens_even_month(const Days *days, int index, const GArray *stretches)
{
    Day day = days->first + index;
    if (day != day_first_of(day, SPAN_MONTH) || index + days_in_month(day) > days->count)
        return false;
    guint at = spans_first_after(stretches, days->starts[index]);
    return at < stretches->len && spans_at(stretches, at).from <= days->starts[index] &&
           spans_at(stretches, at).to >= days->starts[index + days_in_month(day)];
}

static void add_row(Ledger *ledger, const Rows *rows, int row)
{
    enum { INDEX, IS_MONTH, CPU_MS, GPU_MS, UNKNOWN_GPUS_CPU_MS };
    int first = (int)rows_int(rows, row, INDEX, 0);
    int count = rows_int(rows, row, IS_MONTH, 0) ? days_in_month(ledger->days->first + first) : 1;
    for (int i = first; i < first + count; i++) {
        double *day = ledger->by_day[i].of;
        day[OF_CPUS + JOBS] = (double)rows_int(rows, row, CPU_MS, 0) / 1000 / count;
        day[OF_GPUS + JOBS] = (double)rows_int(rows, row, GPU_MS, 0) / 1000 / count;
        day[WITH_UNKNOWN_GPUS] = (double)rows_int(rows, row, UNKNOWN_GPUS_CPU_MS, 0) / 1000 / count;
    }
}

bool cluster_time_add(Ledger *ledger, Db *db, gint64 cluster, const GArray *stretches, GError **error)
{
    const Days *days = ledger->days;
    g_autoptr(GPtrArray) single = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) months = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < days->count;) {
        bool is_month = opens_even_month(days, i, stretches);
        g_ptr_array_add(is_month ? months : single, g_strdup(day_format(days->first + i).text));
        i += is_month ? days_in_month(days->first + i) : 1;
    }
    g_ptr_array_add(single, NULL);
    g_ptr_array_add(months, NULL);
    g_autoptr(Query) query = query_new("utilisation_days");
    query_int(query, "cluster", cluster);
    query_day(query, "from", days->first);
    query_texts(query, "days", (const char *const *)single->pdata);
    query_texts(query, "months", (const char *const *)months->pdata);
    g_autoptr(Rows) rows = query_binary_rows(query, db, error);
    for (int row = 0; rows && row < rows_count(rows); row++)
        add_row(ledger, rows, row);
    return rows != NULL;
}
