#include "core/store/schema.h"

#include "core/base/embedded.h"
#include "core/store/query.h"

#define MIGRATIONS "sql/migrations"

static bool read_int(Db *db, const char *name, gint64 *value, GError **error)
{
    g_autoptr(Query) query = query_new(name);
    g_autoptr(Rows) rows = query_rows(query, db, error);
    if (rows)
        *value = rows_int(rows, 0, 0, 0);
    return rows != NULL;
}

static bool read_version(Db *db, guint latest, gint64 *version, GError **error)
{
    gint64 exists;
    *version = 0;
    if (!read_int(db, "schema_exists", &exists, error) ||
        (exists && !read_int(db, "schema_version", version, error)))
        return false;
    if (*version > latest)
        return fail(error, ERROR_UNAVAILABLE,
                    "the database is newer (version %d) than this program (version %u); upgrade Quipu",
                    (int)*version, latest);
    return true;
}

bool schema_migrate(Db *db, int *applied, GError **error)
{
    g_auto(GStrv) files = embedded_list(MIGRATIONS);
    gint64 version;
    *applied = 0;
    if (!read_version(db, g_strv_length(files), &version, error))
        return false;
    /* With nothing to do, there is no need to wait for a long import's lock. */
    if (!files[version])
        return true;
    if (!db_begin_write(db, error) || !read_version(db, g_strv_length(files), &version, error))
        return false;
    for (; files[version]; ++*applied) {
        g_autoptr(Query) record = query_new("schema_record");
        const char *sql = embedded_file(MIGRATIONS, files[version], NULL);
        query_int(record, "version", ++version);
        if (!db_run(db, sql, error) || !query_run(record, db, error))
            return false;
    }
    return db_commit(db, error);
}

bool schema_check(Db *db, GError **error)
{
    g_auto(GStrv) files = embedded_list(MIGRATIONS);
    gint64 version;
    if (!read_version(db, g_strv_length(files), &version, error))
        return false;
    if (version < g_strv_length(files))
        return fail(error, ERROR_UNAVAILABLE, "the database %s; run quipu db migrate",
                    version ? "is older than this program" : "has no tables yet");
    return true;
}
