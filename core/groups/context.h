/* What the answers about groups and people share. */
#pragma once

#include "core/storage/holdings.h"

typedef struct {
    const Settings *settings;
    const Holdings *holdings;
    Day today;
} GroupsContext;

/* Sets "name" in each object of the list, to the full name of its "user" or to null. */
bool groups_name_people(const GroupsContext *context, json_t *rows, GError **error);

/* Appends the faults of budgets.csv and storage-groups.csv to the list `problems`. */
bool groups_check_site_files(Db *db, const Settings *settings, json_t *problems, GError **error);
