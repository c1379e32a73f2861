/* What a what-if covers: one cluster, and those days of a period that its records reach. */
#pragma once

#include "core/usage/selection.h"

typedef struct {
    Selection *selection; /* of that cluster and those days, and of nothing narrower */
    char *cluster;
    gint64 opens, closes; /* instants. A last day that is not over closes at the last import */
} Extent;

/* Takes the period and the cluster of `asked`. With no cluster, only one may have run jobs in the period. */
bool extent_find(Extent *extent, const Selection *asked, GError **error);
void extent_clear(Extent *extent);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Extent, extent_clear)

/* A statement with the slots of selection_of_runs() filled, and `{cluster}`, `{opens}` and `{closes}`. */
Query *extent_query(const Extent *extent, const char *name, GError **error);
