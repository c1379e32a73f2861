#include "core/import/id_ranges.h"

#include "core/base/calendar.h"
#include "core/base/order.h"

typedef struct {
    gint64 array, number;
} Id;

static GArray *new_list(void)
{
    return g_array_new(FALSE, FALSE, sizeof(gint64));
}

static void add_id(GArray *ids, gint64 array, gint64 number)
{
    Id id = {array, number};
    g_array_append_val(ids, id);
}

static int compare_ids(const void *left, const void *right)
{
    const Id *a = left, *b = right;
    if (a->array != b->array)
        return a->array < b->array ? -1 : 1;
    return COMPARE(a->number, b->number);
}

/* `arrays` and `lasts` may be NULL. */
static void coalesce(GArray *ids, GArray *arrays, GArray *firsts, GArray *lasts)
{
    g_array_sort(ids, compare_ids);
    const Id *id = (const Id *)(const void *)ids->data;
    for (guint first = 0, last; first < ids->len; first = last + 1) {
        for (last = first; last + 1 < ids->len; last++)
            if (id[last + 1].array != id[last].array || id[last + 1].number > id[last].number + 1)
                break;
        if (arrays)
            g_array_append_val(arrays, id[first].array);
        g_array_append_val(firsts, id[first].number);
        if (lasts)
            g_array_append_val(lasts, id[last].number);
    }
}

static void widen_times(IdRanges *ranges, const Run *run)
{
    gint64 moment = run->is_step ? run->start : run->submit;
    ranges->earliest = MIN(ranges->earliest, moment);
    ranges->latest =
        MAX(ranges->latest, moment == UNKNOWN ? (LAST_YEAR - FIRST_YEAR) * RUN_FAMILY_S : moment);
}

IdRanges *id_ranges_of(const Batch *batch)
{
    IdRanges *ranges = g_new(IdRanges, 1);
    *ranges = (IdRanges){new_list(), new_list(), new_list(), new_list(), new_list(),
                         new_list(), new_list(), G_MAXINT64, 0};
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(Id));
    g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(Id));
    g_autoptr(GArray) clusters = g_array_new(FALSE, FALSE, sizeof(Id));
    for (guint i = 0; i < batch->entries->len; i++) {
        const Run *run = &batch_entry(batch, i)->run, *before = i ? &batch_entry(batch, i - 1)->run : NULL;
        if (!before || before->job_number != run->job_number)
            add_id(numbers, 0, run->job_number);
        if (run->raw_number != UNKNOWN && run->raw_number != run->job_number)
            add_id(numbers, 0, run->raw_number);
        if (run->task >= 0)
            add_id(tasks, run->job_number, run->task);
        if (run->is_mark && run->task == TASK_REMAINDER)
            g_array_append_val(ranges->marked_arrays, run->job_number);
        if (!before || before->cluster != run->cluster)
            add_id(clusters, label_id(run->cluster), label_id(run->cluster));
        widen_times(ranges, run);
    }
    coalesce(numbers, NULL, ranges->first_numbers, ranges->last_numbers);
    coalesce(tasks, ranges->arrays, ranges->first_tasks, ranges->last_tasks);
    coalesce(clusters, NULL, ranges->clusters, NULL);
    return ranges;
}

void id_ranges_bind(const IdRanges *ranges, Query *query)
{
    query_ints(query, "first_numbers", ranges->first_numbers);
    query_ints(query, "last_numbers", ranges->last_numbers);
    query_ints(query, "arrays", ranges->arrays);
    query_ints(query, "first_tasks", ranges->first_tasks);
    query_ints(query, "last_tasks", ranges->last_tasks);
}

void id_ranges_free(IdRanges *ranges)
{
    g_array_unref(ranges->first_numbers);
    g_array_unref(ranges->last_numbers);
    g_array_unref(ranges->arrays);
    g_array_unref(ranges->first_tasks);
    g_array_unref(ranges->last_tasks);
    g_array_unref(ranges->marked_arrays);
    g_array_unref(ranges->clusters);
    g_free(ranges);
}
