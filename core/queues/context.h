/* What the answers about partitions share: who asks, and of which site. */
#pragma once

#include "core/base/table.h"
#include "core/cluster/setup.h"
#include "core/estimator/estimator.h"
#include "core/people/scope.h"
#include "core/store/query.h"

typedef struct {
    Db *db;
    const Settings *settings;
    const Scope *scope;
    const char *cluster;  /* NULL for all */
    const char *login;    /* whose terms apply: the caller or, if an admin asks, anybody */
    const char *language; /* of the site's prose */
    const Estimates *estimates;
} QueuesContext;

/* A statement with `{cluster}` and `{partition}` filled. The partition may be NULL. */
Query *queues_query(const char *name, const Setup *setup, const char *partition);

/* Fills `{days}`, and `{earliest}` with where the runs that started in those last days begin in the index. */
bool queues_bound_recent(Query *query, Db *db, int days, GError **error);

/* The age of each cluster's reading, by the oldest of the NULL-terminated `parts`. */
json_t *queues_freshness(const QueuesContext *context, const char *const *parts, GError **error);

/* Sets that as "freshness", and "gpu_labels". Text gets a footnote.
 */
bool queues_describe_sources(const QueuesContext *context, const char *const *parts, Table *table,
                             GError **error);

/* A duration, a size or a count as a table of text shows it under `column`. The caller frees it. */
char *queues_cell(const char *column, const json_t *value);

/* Appends the statement's rows to `list`. */
bool queues_append_rows(const Query *query, Db *db, json_t *list, GError **error);
