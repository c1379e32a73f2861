#include "core/import/batch_writer.h"

#include "core/import/known_runs.h"
#include "core/import/marks.h"
#include "core/import/reconcile.h"
#include "core/import/remainder.h"
#include "core/import/run_fields.h"
#include "core/import/run_store.h"

static void count(LoadCounts *counts, const Entry *entry)
{
    if (!entry->incoming)
        return;
    counts->added += !entry->stored;
    counts->updated += entry->stored && !entry->stored->kept;
    counts->unchanged += entry->stored && entry->stored->kept;
}

/* Replaces what is stored of the batch's remainders, or of its other runs, with `entries`. */
static bool write_changes(BatchWriter *writer, Batch *batch, const GPtrArray *entries, bool remainders,
                          GError **error)
{
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        if (entry->stored && run_equal(&entry->run, &entry->stored->run))
            entry->stored->kept = true;
        else
            g_ptr_array_add(fresh, &entry->run);
        count(&writer->counts, entry);
    }
    g_autoptr(GPtrArray) stale = g_ptr_array_new();
    for (guint i = 0; i < batch->stored->len; i++) {
        StoredRun *stored = &g_array_index(batch->stored, StoredRun, i);
        if (stored->kept || (stored->run.task == TASK_REMAINDER) != remainders)
            continue;
        g_ptr_array_add(stale, stored);
        if (!rollup_add(writer->rollup, &stored->run, -1, error))
            return false;
    }
    for (guint i = 0; i < fresh->len; i++)
        if (!rollup_add(writer->rollup, fresh->pdata[i], 1, error))
            return false;
    return run_store_delete(writer->db, stale, writer->listed_days, error) &&
           run_store_insert(writer->db, fresh, writer->listed_days, error);
}

static bool check_zones(const GPtrArray *sorted, GError **error)
{
    for (guint i = 1; i < sorted->len; i++) {
        const Entry *a = sorted->pdata[i - 1], *b = sorted->pdata[i];
        bool one_is_new = !a->stored != !b->stored && !(a->incoming && b->incoming);
        bool same_id = a->run.job_number == b->run.job_number && a->run.task == b->run.task &&
                       a->run.cluster == b->run.cluster;
        gint64 shift = one_is_new && same_id ? run_zone_shift(&a->run, &b->run) : 0;
        if (shift)
            return fail(
                error, ERROR_INPUT,
                "job %" G_GINT64_FORMAT
                " is stored already, with every time %d:%02d hours off, and would count "
                "twice. One of the two was read in the wrong time zone: give --timezone or, if it is the "
                "stored one, run quipu db forget first",
                a->run.job_number, (int)(shift / HOUR_S), (int)(shift % HOUR_S / MINUTE_S));
    }
    return true;
}

/* Remainders go last, because they count the tasks that have no stored run. */
bool batch_write(BatchWriter *writer, Batch *batch, GError **error)
{
    if (batch->entries->len && !known_runs_drop(writer->db, batch, &writer->counts.unchanged, error))
        return false;
    if (batch->entries->len == 0)
        return true;
    if (!run_store_fetch_related(writer->db, batch, error) || !marks_exchange(writer->db, batch, error))
        return false;
    g_autoptr(GPtrArray) all = reconcile(batch);
    g_autoptr(GPtrArray) runs = g_ptr_array_sized_new(all->len);
    g_autoptr(GPtrArray) remainders = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        g_ptr_array_add(((Entry *)all->pdata[i])->run.task == TASK_REMAINDER ? remainders : runs,
                        all->pdata[i]);
    for (guint i = 0; i < batch->entries->len; i++)
        writer->counts.stray_steps += batch_entry(batch, i)->run.is_step && !batch_entry(batch, i)->absorbed;

    return check_zones(all, error) && write_changes(writer, batch, runs, false, error) &&
           remainders_settle(writer->db, batch, remainders, error) &&
           write_changes(writer, batch, remainders, true, error) &&
           run_store_gather(writer->db, all, writer->listed_days, &writer->longest_stay_s, error);
}
