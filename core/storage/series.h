/* What one owner has held over time, in one measure on one file system. */
#pragma once

#include "core/base/calendar.h"
#include "core/base/measure.h"

/* A twelfth of a year of 365.25 days. */
#define MONTH_DAYS 30.4375

typedef struct {
    Day day;
    double used;
} Point;

typedef struct {
    const Point *points; /* at least one; by day, with none for a day that has no snapshot */
    size_t count;
    double capacity; /* on the last day; 0 if there is none, or it is unknown */
} Series;
