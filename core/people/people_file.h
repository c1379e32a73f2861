/* The people file: who is in which group, and when. docs/import.md describes it. */
#pragma once

#include "core/base/timestamp.h"
#include "core/store/db.h"

typedef struct {
    int people, groups, leads;
} PeopleSummary;

/* Replaces the stored membership with the file's. A bad row fails it all, since access rests on it. */
bool people_import(Db *db, const char *path, DateOrder date_order, PeopleSummary *summary, GError **error);
