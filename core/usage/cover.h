/* Chooses the fewest rows of sums that cover a period: whole years, then whole months, then days. */
#pragma once

#include "core/usage/selection.h"

/* Whether neither the selection nor the keys tell one user's runs from another's. */
bool cover_is_of_everybody(const Selection *selection, const KeyList *by);

/* As selection_of_days(), and fills `{sums}` with rows that can be grouped `by` those keys. `{totals}` is the
 * same or, if that will do, the sums of everybody together. */
void cover_selection(const Selection *selection, Query *query, const KeyList *by);
