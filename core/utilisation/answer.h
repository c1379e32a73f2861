/* Utilisation, applications and events as tables. */
#pragma once

#include "core/usage/selection.h"

typedef struct {
    KeyList by;               /* a step of time, or none */
    bool shows_partitions;    /* as the rows, in place of the sets */
    bool includes_partitions; /* beside the rows */
} UtilisationQuestion;

/* Fails with ERROR_FORBIDDEN for all but admins. */
bool utilisation_tabulate(const Settings *settings, const Selection *selection,
                          const UtilisationQuestion *question, Table *table, GError **error);

/* The selection must have been made to show people, since a job's name tells its application. */
bool applications_tabulate(const Settings *settings, const Selection *selection, Table *table,
                           GError **error);

void events_tabulate(const Settings *settings, const Selection *selection, const char *language,
                     Table *table);
