/* The forecast as it is asked for: of file systems, or of a user or a group, under any assumptions. */
#pragma once

#include "core/storage/timeline.h"

typedef struct {
    const char *model, *growth, *add; /* as they were typed, or NULL */
    bool with_history;
} ProspectQuestion;

/* The selection's period is the history that counts, and its end is the day that time is counted from. */
bool prospects_tabulate(const Holdings *holdings, const Selection *selection,
                        const ProspectQuestion *question, Table *table, GError **error);
