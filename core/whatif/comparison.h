/* A period as it was recorded, as it replays unchanged, and as it replays after a change. */
#pragma once

#include "core/whatif/extent.h"

typedef struct {
    json_t *limits, *gpus; /* as proposal.h reads them */
    gint64 cpus;           /* 0 for no change */
} Changes;

/* The schema Replay. */
json_t *comparison_make(const Extent *extent, const Changes *changes, GError **error);
