/* The two things that storage is counted in. */
#pragma once

#include <glib.h>

typedef enum { MEASURE_BYTES, MEASURE_FILES, MEASURES } Measure;

static inline const char *measure_name(Measure measure)
{
    return measure == MEASURE_BYTES ? "bytes" : "files";
}

static inline Measure measure_named(const char *name)
{
    return g_strcmp0(name, "files") == 0 ? MEASURE_FILES : MEASURE_BYTES;
}
