/* The sums by month and by a run's name. */
#pragma once

#include "core/import/text_sums.h"

extern const TextTable NAME_SUMS;
