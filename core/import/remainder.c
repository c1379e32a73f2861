#include "core/import/remainder.h"

#include "core/import/task_set.h"
#include "core/store/query.h"

static Run *run_at(const GPtrArray *remainders, guint index)
{
    return &((Entry *)remainders->pdata[index])->run;
}

static Rows *fetch_taken(Db *db, const GPtrArray *remainders, GError **error)
{
    static const char *const slots[] = {"arrays", "clusters", "users", "submits"};
    g_autoptr(Query) query = query_new("run_tasks_taken");
    for (size_t slot = 0; slot < G_N_ELEMENTS(slots); slot++) {
        g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(gint64));
        for (guint i = 0; i < remainders->len; i++) {
            const Run *run = run_at(remainders, i);
            gint64 values[] = {run->job_number, label_id(run->cluster), label_id(run->user), run->submit};
            g_array_append_val(list, values[slot]);
        }
        query_ints(query, slots[slot], list);
    }
    query_int(query, "family_s", RUN_FAMILY_S);
    return query_binary_rows(query, db, error);
}

/* Tasks that were requeued before they ran are listed again under a later Submit. */
static void leave_to_later(TaskSet *tasks, const GPtrArray *remainders, guint index)
{
    const Run *run = run_at(remainders, index);
    while (++index < remainders->len && run_at(remainders, index)->job_number == run->job_number) {
        const Run *later = run_at(remainders, index);
        g_autoptr(TaskSet) listed = task_set_new();
        if (later->cluster == run->cluster && later->user == run->user &&
            later->submit - run->submit <= RUN_FAMILY_S && task_set_add(listed, later->tasks))
            task_set_subtract(tasks, listed);
    }
}

bool remainders_settle(Db *db, Batch *batch, const GPtrArray *remainders, GError **error)
{
    if (remainders->len == 0)
        return true;
    g_autoptr(Rows) taken = fetch_taken(db, remainders, error);
    if (!taken)
        return false;
    int row = 0;
    for (guint i = 0; i < remainders->len; i++) {
        Run *run = run_at(remainders, i);
        g_autoptr(TaskSet) tasks = task_set_new();
        task_set_add(tasks, run->tasks);
        leave_to_later(tasks, remainders, i);
        bool has_unnamed_task = false;
        for (; row < rows_count(taken) && rows_int(taken, row, 0, 0) == i; row++) {
            gint64 first = rows_int(taken, row, 1, 0), last = rows_int(taken, row, 2, 0);
            has_unnamed_task |= first == TASK_NONE;
            for (gint64 task = first; task <= last; task++)
                task_set_remove(tasks, task);
        }
        g_autofree char *left = task_set_format(tasks);
        run->tasks = g_string_chunk_insert(batch->strings, left);
        run->jobs = MAX(0, task_set_count(tasks) - has_unnamed_task);
        run->superseded = run->jobs == 0;
    }
    return true;
}
