/* What will cross a threshold soon. */
#pragma once

#include "core/alerts/watch.h"

typedef struct {
    int days; /* from the end of the selection's period, or from today */
    bool hides_passed;
    bool at_worst; /* goes by the earliest date of each range */
} AlertQuestion;

/* With nothing to tell, the aligned text is empty, so that cron sends no mail. */
bool alerts_tabulate(const GroupsContext *context, const Selection *selection, const AlertQuestion *question,
                     Table *table, GError **error);
