/* The people file: who is in which group, and when. docs/reference/groups.md describes it. */
#pragma once

#include "core/base/timestamp.h"
#include "core/store/db.h"

/* GID_MIN in login.defs, on Debian and on Rocky. Groups below it, such as wheel, are the system's. */
enum { FIRST_ORDINARY_GID = 1000 };

typedef struct {
    DateOrder date_order;
    const char *columns; /* see SheetLayout */
    int least_gid;
} PeopleOptions;

typedef struct {
    int people, groups, leads;
    GPtrArray *notes; /* messages; there may be some after a failure too */
} PeopleSummary;

void people_summary_clear(PeopleSummary *summary);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PeopleSummary, people_summary_clear)

/* Replaces the stored membership with the file's. A bad row fails it all, since access rests on it. */
bool people_import(Db *db, const char *path, const PeopleOptions *options, PeopleSummary *summary,
                   GError **error);
