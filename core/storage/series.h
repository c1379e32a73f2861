/* What one owner has held over time, in one measure on one file system. */
#pragma once

#include "core/base/calendar.h"

/* A twelfth of a year of 365.25 days. */
#define MONTH_DAYS 30.4375

typedef enum { MEASURE_BYTES, MEASURE_FILES, MEASURES } Measure;

static inline const char *measure_name(Measure measure)
{
    return measure == MEASURE_BYTES ? "bytes" : "files";
}

static inline Measure measure_named(const char *name)
{
    return g_strcmp0(name, "files") == 0 ? MEASURE_FILES : MEASURE_BYTES;
}

typedef struct {
    Day day;
    double used;
} Point;

typedef struct {
    const Point *points; /* at least one; by day, with none for a day that has no snapshot */
    size_t count;
    double capacity; /* on the last day; 0 if there is none, or it is unknown */
} Series;
