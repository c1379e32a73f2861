/* Tells the jumps that come undone from those that stay. */
#pragma once

#include "core/storage/forecast/history.h"

/* At least two of the points, without spikes and dips, and with every other jump marked as a shift. */
History spikes_take_out(const Point *points, size_t count);
