/* The days on which it matters at what time a run ran, so that the day's sums will not do. */
#pragma once

#include "core/utilisation/fleet.h"

/*
 * Those on which a node is reserved or, after midnight, enters or leaves service or changes its sets. They
 * come as a merged list of spans. Call it when the nodes are settled.
 */
GArray *uneven_days_list(const Fleet *fleet);
