/* Reads reports of quotas and capacity into the database. */
#pragma once

#include "core/base/period.h"
#include "core/store/db.h"

/* Any member may be left zero. The texts are the command's options, as they were typed. */
typedef struct {
    const char *filesystem, *date, *unit, *owners, *name, *date_order, *columns;
    bool replace; /* what was stored before, in the views and on the days that the files have */

    /* The messages name their file, and may quote any bytes of it. */
    void (*reject)(void *data, const char *message); /* a row was left out */
    void (*warn)(void *data, const char *message);
    void (*refuse)(void *data, const GError *error); /* a file was left out; without this, all fail with it */
    void (*progress)(void *data, double fraction, gint64 readings);
    void *data;
} StorageOptions;

/*
 * Imports the NULL-terminated `paths` in one transaction. It returns a row for each view of a file system
 * that they had, which the caller frees: `filesystem`, `view`, `days`, `first_day`, `last_day`,
 * and the last day's `bytes` and `files`. There is none if every file was refused. After a failure nothing
 * has changed. The outcome goes to source_record().
 */
json_t *import_storage(Db *db, const char *site_timezone, const char *const *paths,
                       const StorageOptions *options, GError **error);

/* The same, for one file that needs no option. A row that cannot be used fails it. */
bool import_storage_file(Db *db, const char *site_timezone, const char *path, GError **error);

/* Sums the days again from the stored readings. */
bool import_storage_rebuild(Db *db, GError **error);

/* Removes a file system's readings of `period`, and counts them. None is ERROR_NOT_FOUND. */
bool import_storage_forget(Db *db, const char *filesystem, const Period *period, gint64 *readings,
                           GError **error);
