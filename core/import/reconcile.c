#include "core/import/reconcile.h"

#include "core/base/order.h"
#include "core/import/reruns.h"

typedef int (*CompareIds)(const Run *a, const Run *b);

static int compare_raw_ids(const Run *a, const Run *b)
{
    int order = COMPARE(a->raw_number, b->raw_number);
    return order ? order : COMPARE(label_id(a->cluster), label_id(b->cluster));
}

static int compare_job_ids(const Run *a, const Run *b)
{
    int order = COMPARE(a->job_number, b->job_number);
    order = order ? order : COMPARE(a->task, b->task);
    return order ? order : COMPARE(label_id(a->cluster), label_id(b->cluster));
}

/* A step sorts after the last run that was submitted before it began. */
static gint64 moment(const Run *run)
{
    if (!run->is_step)
        return 2 * run->submit;
    return run->start == UNKNOWN ? G_MAXINT64 : 2 * run->start + 1;
}

static int compare_entries(const void *left, const void *right, void *compare_ids)
{
    const Run *a = &(*(Entry *const *)left)->run, *b = &(*(Entry *const *)right)->run;
    int order = (*(CompareIds *)compare_ids)(a, b);
    return order ? order : COMPARE(moment(a), moment(b));
}

/* Leaves only runs in the sorted `entries`. */
static void merge_neighbours(Batch *batch, GPtrArray *entries, CompareIds compare_ids)
{
    guint kept = 0;
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i], *last = kept ? entries->pdata[kept - 1] : NULL;
        const Run *run = &entry->run;
        if (last && compare_ids(&last->run, run) == 0 &&
            (run->is_step ? run_has_step(&last->run, run) : run_same_submit(&last->run, run)))
            batch_absorb(batch, last, entry);
        else if (!run->is_step)
            entries->pdata[kept++] = entry;
    }
    g_ptr_array_set_size(entries, (int)kept);
}

static void link_neighbours(const GPtrArray *entries, CompareIds compare_ids)
{
    Entry **entry = (Entry **)entries->pdata;
    for (guint i = 0; i < entries->len; i++) {
        for (guint later = i + 1; later < entries->len; later++) {
            if (compare_ids(&entry[i]->run, &entry[later]->run) != 0)
                break;
            if (entry[i]->run.user == entry[later]->run.user) {
                run_link(&entry[i]->run, &entry[later]->run);
                break;
            }
        }
    }
}

static GPtrArray *join_by(Batch *batch, CompareIds compare_ids)
{
    GPtrArray *entries = g_ptr_array_sized_new(batch->entries->len);
    for (guint i = 0; i < batch->entries->len; i++) {
        Entry *entry = batch_entry(batch, i);
        if (!entry->absorbed && (compare_ids != compare_raw_ids || entry->run.raw_number != UNKNOWN))
            g_ptr_array_add(entries, entry);
    }
    g_ptr_array_sort_with_data(entries, compare_entries, &compare_ids);
    merge_neighbours(batch, entries, compare_ids);
    link_neighbours(entries, compare_ids);
    return entries;
}

GPtrArray *reconcile(Batch *batch)
{
    for (guint i = 0; i < batch->stored->len; i++) {
        StoredRun *stored = &g_array_index(batch->stored, StoredRun, i);
        Entry entry = {.run = stored->run, .stored = stored};
        g_array_append_val(batch->entries, entry);
    }
    reruns_settle(batch);
    /* The raw id goes first: it can give a run its array's id, which the second pass then matches. */
    g_ptr_array_unref(join_by(batch, compare_raw_ids));
    GPtrArray *runs = join_by(batch, compare_job_ids);
    for (guint i = 0; i < runs->len; i++)
        run_derive(&((Entry *)runs->pdata[i])->run);
    return runs;
}
