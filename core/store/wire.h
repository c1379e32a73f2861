/* Facts of PostgreSQL's binary format that reading and writing share. */
#pragma once

#include <glib.h>

/* It counts days and microseconds from 2000-01-01. */
#define WIRE_EPOCH_DAY 10957
#define WIRE_EPOCH_S G_GINT64_CONSTANT(946684800)
