#include "core/import/storage/store.h"

#include "core/store/copy.h"
#include "core/store/labels.h"
#include "core/store/query.h"

struct ReadingStore {
    Db *db;
    bool replace, is_open;
    Labels *labels;
};

ReadingStore *reading_store_new(Db *db, bool replace)
{
    ReadingStore *store = g_new(ReadingStore, 1);
    *store = (ReadingStore){.db = db, .replace = replace};
    return store;
}

void reading_store_free(ReadingStore *store)
{
    if (store->is_open)
        db_rollback(store->db);
    g_clear_pointer(&store->labels, labels_free);
    g_free(store);
}

static bool run(Db *db, const char *name, GError **error)
{
    g_autoptr(Query) query = query_new(name);
    return query_run(query, db, error);
}

static bool begin(ReadingStore *store, GError **error)
{
    store->is_open = true;
    /* Plans are kept, and one made for small tables would go on scanning them as they grow. */
    return db_begin_write(store->db, error) &&
           db_run(store->db, "SET LOCAL enable_seqscan = off; SET LOCAL jit = off", error) &&
           run(store->db, "storage_import_stage", error) && run(store->db, "storage_import_views", error) &&
           (store->labels = labels_load(store->db, error)) != NULL;
}

static void copy_label(Copy *copy, Labels *labels, const char *name)
{
    copy_number(copy, COPY_INT4, label_id(labels_intern(labels, name)));
}

static void copy_given(Copy *copy, CopyType type, gint64 value)
{
    if (value == NOT_GIVEN)
        copy_null(copy);
    else
        copy_number(copy, type, value);
}

static bool stage(ReadingStore *store, const Report *report, GError **error)
{
    static const char *const KINDS[] = {[HOLDER_NONE] = "none",
                                        [HOLDER_PROJECT] = "project",
                                        [HOLDER_FILESET] = "fileset",
                                        [HOLDER_DIRECTORY] = "directory",
                                        [HOLDER_GROUP] = "group"};
    if (!db_run(store->db, "TRUNCATE incoming", error))
        return false;
    g_autoptr(Copy) copy =
        copy_new(store->db, "incoming",
                 "filesystem_id, user_id, holder_id, kind, measure, day, taken_at, used, "
                 "soft_limit, hard_limit, available, grace_until, incomplete, limits_unknown");
    for (guint i = 0; i < report->readings->len; i++) {
        const Reading *reading = report_reading(report, i);
        copy_row(copy);
        copy_label(copy, store->labels, reading->owner.filesystem);
        copy_label(copy, store->labels, reading->owner.user);
        copy_label(copy, store->labels, reading->owner.holder);
        copy_text(copy, KINDS[reading->owner.kind]);
        copy_text(copy, measure_name(reading->measure));
        copy_number(copy, COPY_DAY, reading->moment.day);
        copy_given(copy, COPY_INSTANT, reading->moment.instant);
        copy_given(copy, COPY_INT8, reading->amount.used);
        copy_given(copy, COPY_INT8, reading->amount.soft);
        copy_given(copy, COPY_INT8, reading->amount.hard);
        copy_given(copy, COPY_INT8, reading->amount.available);
        copy_given(copy, COPY_INSTANT, reading->amount.grace_until);
        copy_number(copy, COPY_BOOL, reading->amount.incomplete);
        copy_number(copy, COPY_BOOL, reading->amount.limits_unknown);
    }
    return copy_finish(copy, error) && labels_save(store->labels, store->db, error);
}

static Rows *ask(Db *db, const char *name, GError **error)
{
    g_autoptr(Query) query = query_new(name);
    return query_rows(query, db, error);
}

static bool settle_users(Db *db, Report *report, GError **error)
{
    g_autoptr(Rows) rows = ask(db, "storage_import_rivals", error);
    if (rows && rows_text(rows, 0, 0))
        report_warn(report,
                    "users such as %s were already stored for that day, divided in another way; only the "
                    "later snapshot counts",
                    rows_text(rows, 0, 0));
    if (rows && rows_text(rows, 0, 1))
        report_warn(report,
                    "users such as %s were already stored for that day under another group or fileset, and "
                    "both count; if this file corrects that one, import it with --replace",
                    rows_text(rows, 0, 1));
    return rows != NULL;
}

static bool settle_directories(Db *db, Report *report, GError **error)
{
    if (report_reading(report, 0)->owner.kind != HOLDER_DIRECTORY)
        return true;
    g_autoptr(Rows) rows = ask(db, "storage_import_nested", error);
    if (rows && rows_text(rows, 0, 0))
        report_warn(report,
                    "it replaces directories of that day that hold its own or lie in them, such as %s",
                    rows_text(rows, 0, 0));
    return rows != NULL;
}

static bool merge(Db *db, Report *report, GError **error)
{
    g_autoptr(Rows) rows = ask(db, "storage_import_merge", error);
    if (rows && rows_int(rows, 0, 0, 0))
        report_warn(report, "readings left out, since a later one of their day is stored: %s",
                    rows_text(rows, 0, 0));
    return rows != NULL;
}

bool reading_store_add(ReadingStore *store, Report *report, GError **error)
{
    Db *db = store->db;
    return (store->is_open || begin(store, error)) && stage(store, report, error) &&
           (!store->replace || run(db, "storage_import_replace", error)) &&
           run(db, "storage_import_touch", error) && run(db, "storage_import_owners", error) &&
           run(db, "storage_import_limited", error) && settle_users(db, report, error) &&
           settle_directories(db, report, error) && merge(db, report, error);
}

json_t *reading_store_commit(ReadingStore *store, GError **error)
{
    if (!store->is_open)
        return json_array();
    g_autoptr(Query) summary = query_new("storage_import_summary");
    g_autoptr(json_t) rows =
        run(store->db, "storage_import_sums", error) ? query_objects(summary, store->db, error) : NULL;
    /* A question that comes before autovacuum would be planned for tables with next to nothing in them. */
    if (!rows || !db_run(store->db, "ANALYZE storage_owner, storage_day, label", error) ||
        !db_commit(store->db, error))
        return NULL;
    store->is_open = false;
    return g_steal_pointer(&rows);
}

bool import_storage_rebuild(Db *db, GError **error)
{
    return db_begin_write(db, error) && db_run(db, "DELETE FROM storage_day", error) &&
           run(db, "storage_rebuild", error) && db_commit(db, error);
}

bool import_storage_forget(Db *db, const char *filesystem, const Period *period, gint64 *readings,
                           GError **error)
{
    g_autofree char *name = g_utf8_normalize(filesystem, -1, G_NORMALIZE_NFC);
    g_autoptr(Query) query = query_new("storage_forget");
    query_text(query, "name", name);
    query_period(query, period);
    g_autoptr(Rows) rows = db_begin_write(db, error) ? query_rows(query, db, error) : NULL;
    if (!rows)
        return false;
    *readings = rows_int(rows, 0, 0, 0);
    if (*readings == 0)
        return fail(error, ERROR_NOT_FOUND,
                    "a file system \"%s\" has no reading in that time; quipu storage lists the names",
                    filesystem);
    return db_commit(db, error);
}
