/* Counts, sizes and durations as Slurm prints them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define KIB 1024.0
#define MIB (1024.0 * KIB)

/*
 * Reads `12`, `0.5` or `1.5G`. A suffix is a power of 1024; without one, the number is times `unit`.
 * Returns where it ended, or NULL.
 */
const char *quantity_read(const char *text, double unit, double *amount);

/* The nearest whole number of `unit` in `amount`. */
gint64 quantity_round(double amount, double unit);

/* A whole number, which may be spelled `12.0`, `1.2E+01` or `2K`. */
bool quantity_parse_count(const char *text, gint64 *count);

/* `[D-]HH:MM:SS` or `MM:SS`, with or without a fraction of a second. */
bool quantity_parse_duration(const char *text, gint64 *milliseconds);

/*
 * A time limit as sbatch takes it: `M`, `M:S`, `H:M:S`, `D-H`, `D-H:M` or `D-H:M:S`. Like Slurm, it rounds
 * up to whole minutes, and takes 0, UNLIMITED and INFINITE for no limit, which gives G_MAXINT32.
 */
bool quantity_parse_time_limit(const char *text, gint64 *seconds);
