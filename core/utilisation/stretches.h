/* The days on which it does not matter when a run ran, so that runs can be summed before they are placed. */
#pragma once

#include "core/usage/keys.h"
#include "core/utilisation/fleet.h"

/*
 * Spans of whole days, in order. Each lies in one `step`, and in it no node is reserved, enters or leaves
 * service, or changes its sets. Call it when the nodes are settled.
 */
GArray *stretches_list(const Fleet *fleet, Key step);
