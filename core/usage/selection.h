/* The rows that a request covers: its filters, checked against the caller's scope and bounded by it. */
#pragma once

#include "core/base/period.h"
#include "core/base/table.h"
#include "core/people/groups.h"
#include "core/people/scope.h"
#include "core/usage/keys.h"

typedef struct {
    Period period;
    const char *names[NAME_KEYS]; /* NULL for any */
} Filter;

/* What the answer would show. */
typedef enum {
    SHOWS_TOTALS, /* nothing about any one person */
    SHOWS_PEOPLE, /* jobs, or figures by user */
    SHOWS_ONE_JOB /* as SHOWS_PEOPLE, but it is sought among all that the caller may see */
} Exposure;

typedef struct {
    Db *db;
    const Scope *scope;
    Filter filter;
    gint64 ids[NAME_KEYS];
    GArray *groups;             /* of the filter, with its sub-groups, or NULL */
    GArray *users;              /* the ids of several, in place of the filter's one, or NULL */
    bool own_only, or_led_only; /* the bounds. With both, a row may meet either */
    bool with_own_groups;       /* of storage: what the caller's groups hold as such is the caller's too */
} Selection;

/* Fails with ERROR_FORBIDDEN if the caller may not see it. The arguments must outlive it. */
Selection *selection_new(Db *db, const Scope *scope, const Filter *filter, Exposure exposure, GError **error);
/* Widens a selection of one user by another. It fails as selection_new() would for that one. */
bool selection_add_user(Selection *selection, const char *user, GError **error);

void selection_free(Selection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Selection, selection_free)

/* Fills the slots `{group}` and `{where}` for the daily sums. */
void selection_of_days(const Selection *selection, Query *query);

/* The same for the runs that were in the queue or running in the period. It also sets
 * `{first_midnight}` and
 * `{last_midnight}`, the period's ends, which are to be cast to timestamptz. */
bool selection_of_runs(const Selection *selection, Query *query, GError **error);

/* The same for the jobs that are in the queue now. The period and the GPU type do not apply. */
void selection_of_queue(const Selection *selection, Query *query);

/* The same for the owners of files, of whom only the user and the group apply. It also fills `{only_user}`,
 * `{only_owners}` and `{only_members}`, which spare the work on others.
 */
void selection_of_storage(const Selection *selection, Query *query);

/* A copy whose period has no start, as a snapshot needs. It shares the original's groups, so is not freed. */
Selection selection_up_to_end(const Selection *selection);

/* Whether it covers the caller and nobody else. */
bool selection_is_own(const Selection *selection);

/* Whether it covers all that ran on its clusters in its period. */
bool selection_is_of_clusters(const Selection *selection);

/* Gives text a footnote for each filter whose name is stored nowhere, since its zeros may be a misspelling.
 */
void selection_note_unknown_names(const Selection *selection, Table *table);
