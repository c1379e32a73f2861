/* Reads saved output of scontrol, sacctmgr, sshare, squeue and sprio into the database: all, or nothing. */
#pragma once

#include "core/base/timestamp.h"
#include "core/store/db.h"

typedef struct {
    const char *cluster;  /* where the files name none, or several. May be NULL */
    const char *timezone; /* of the files' times */
    DateOrder date_order;
    gint64 taken_at; /* when they were saved */
} ClusterImportOptions;

/*
 * `paths` ends with NULL, and one of them may be `-`. The outcome goes to source_record(). The summary has:
 *   cluster   null if no file was of use
 *   rows      for each file: file, kind, needed, rows, rejects (`file:line: cause`) and notes
 *   changes   for each part that was read: part, rows, added, removed, outdated, and dated if it is kept
 *             with its history
 *   missing   for each kind that the cluster still lacks: kind and command
 *   notes
 */
json_t *import_cluster(Db *db, char *const *paths, const ClusterImportOptions *options, GError **error);
