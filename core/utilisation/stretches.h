/* The days on which it does not matter when a run ran, so that runs can be summed before they are placed. */
#pragma once

#include "core/usage/keys.h"
#include "core/utilisation/fleet.h"

/*
 * Spans of whole days, in order. Each lies in one `step`, and in it no node is reserved, enters or leaves
 * service, or changes its sets. Call it when the nodes are settled.
 */
GArray *stretches_list(const Fleet *fleet, Key step);

/* The days of the month that opens on that one of `days` and lies in one stretch, or 0 if there is none. */
int stretches_month_at(const GArray *stretches, const Days *days, int index);
