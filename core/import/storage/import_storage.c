#include "core/import/storage/import_storage.h"

#include "core/import/storage/formats.h"
#include "core/import/storage/settle.h"
#include "core/import/storage/store.h"
#include "core/store/sources.h"

typedef struct {
    const StorageOptions *options;
    Hints hints;
    bool needs_every_row;
    GError *refusal; /* of the last file that was left out */
} Import;

static bool check_rows(const Import *import, const Report *report, GError **error)
{
    g_autofree const char **rejects = (const char **)g_hash_table_get_keys_as_array(report->rejects, NULL);
    if (*rejects && import->needs_every_row)
        return fail(error, ERROR_INPUT, "%s", *rejects);
    return report->readings->len ||
           report_fail(report, error, *rejects ? "none of its rows could be read" : "it has no figures");
}

static Report *read_file(const Import *import, const char *path, GError **error)
{
    g_autoptr(Report) report = report_open(path, &import->hints, import->options, error);
    if (!report)
        return NULL;
    const StorageFormat *format = storage_format_of(report, error);
    if (!format || !format->read(report, error) || !source_check(report->source, error) ||
        !settle_hints(report, format->keeps_names, error))
        return NULL;
    settle_repeats(report);
    return check_rows(import, report, error) ? g_steal_pointer(&report) : NULL;
}

static json_t *load(Import *import, Db *db, const char *const *paths, GError **error)
{
    const StorageOptions *options = import->options;
    g_autoptr(ReadingStore) store = reading_store_new(db, options->replace);
    gint64 readings = 0;
    for (guint i = 0, count = g_strv_length((char **)paths); i < count; i++) {
        if (options->progress)
            options->progress(options->data, (double)i / count, readings);
        GError *cause = NULL;
        g_autoptr(Report) report = read_file(import, paths[i], &cause);
        if (report) {
            readings += report->readings->len;
            if (!reading_store_add(store, report, error))
                return NULL;
        } else if (options->refuse && cause->code != ERROR_USAGE) {
            options->refuse(options->data, cause);
            g_clear_error(&import->refusal);
            import->refusal = cause;
        } else {
            g_propagate_error(error, cause);
            return NULL;
        }
    }
    return reading_store_commit(store, error);
}

static json_t *run(Import *import, Db *db, const char *site_timezone, const char *const *paths,
                   GError **error)
{
    g_autoptr(Zone) zone = zone_new(site_timezone, error);
    if (!zone || !hints_read(import->options, zone, &import->hints, error))
        return NULL;
    GError *failure = NULL;
    json_t *rows = load(import, db, paths, &failure);
    if (!failure || failure->code != ERROR_USAGE)
        source_record(db, SOURCE_IMPORT_STORAGE, NULL, failure ? failure : import->refusal);
    g_clear_error(&import->refusal);
    if (failure)
        g_propagate_error(error, failure);
    return rows;
}

json_t *import_storage(Db *db, const char *site_timezone, const char *const *paths,
                       const StorageOptions *options, GError **error)
{
    return run(&(Import){.options = options}, db, site_timezone, paths, error);
}

bool import_storage_file(Db *db, const char *site_timezone, const char *path, GError **error)
{
    Import import = {.options = &(StorageOptions){0}, .needs_every_row = true};
    g_autoptr(json_t) rows = run(&import, db, site_timezone, (const char *const[]){path, NULL}, error);
    return rows != NULL;
}
