#include "core/import/node_sums.h"

#define COLUMNS TEXT_KEY_COLUMNS ", each_day"
enum { DAYS = 31, CPU_MS = 0, GPU_MS = DAYS, AMOUNTS = 2 * DAYS };

bool node_day_next(const guint8 **at, const guint8 *end, NodeDay *day)
{
    guint64 index, cpu_ms, gpu_ms;
    if (!varint_next(at, end, &index) || index >= DAYS || !varint_next(at, end, &cpu_ms) ||
        !varint_next(at, end, &gpu_ms))
        return false;
    *day = (NodeDay){(int)index, (gint64)cpu_ms, (gint64)gpu_ms};
    return true;
}

static const char *node_list_of(const Run *run)
{
    return run->node_list;
}

static bool add(TextRow *row, NodeDay day)
{
    return text_row_add(row, CPU_MS + day.index, day.cpu_ms) &&
           text_row_add(row, GPU_MS + day.index, day.gpu_ms);
}

static bool add_day(TextRow *row, Day day, const gint64 *amounts, int sign)
{
    return add(row, (NodeDay){day - row->month, sign * amounts[SUM_CPU_MS], sign * amounts[SUM_GPU_MS]});
}

static bool add_stored(TextRow *row, const Rows *stored, int index)
{
    const guint8 *end, *at = rows_data(stored, index, TEXT_FIRST_SUM, &end);
    bool fits = true;
    for (NodeDay day; node_day_next(&at, end, &day);)
        fits &= add(row, day);
    return fits;
}

static bool write_days(const TextRow *row, Copy *copy, GByteArray *packed)
{
    for (int i = 0; i < DAYS; i++) {
        if (!row->amounts[CPU_MS + i] && !row->amounts[GPU_MS + i])
            continue;
        varint_append(packed, (guint64)i);
        varint_append(packed, (guint64)row->amounts[CPU_MS + i]);
        varint_append(packed, (guint64)row->amounts[GPU_MS + i]);
    }
    copy_bytes(copy, packed->data, packed->len);
    return true;
}

const TextTable NODE_SUMS = {"node_month", COLUMNS, AMOUNTS,    node_list_of,
                             NULL,         add_day, add_stored, write_days};
