/* Slurm's numbers and strings as the values of a snapshot. Each json_t is new, and null if Slurm has none. */
#pragma once

#include "collector/session.h"

/* Slurm marks "not set" and "no limit" with the two largest values of a field. */
static inline bool is_set(guint64 value)
{
    return value != NO_VAL && value != INFINITE && value <= G_MAXINT64;
}

json_t *value_count(guint64 count);

/* For a column of 32 bits. Null if it is negative or does not fit. */
json_t *value_int(gint64 count);

/* Also null for 0. */
json_t *value_positive(guint64 count);

/* To the six decimals that Slurm's commands print. */
json_t *value_real(double value);

/* As seconds. */
json_t *value_minutes(guint32 minutes);

json_t *value_instant(time_t time);

/* Null for empty text too. */
json_t *value_text(const char *text);

/* Takes over a comma-separated list that libslurm allocated. */
json_t *value_take_list(char *list);

/* Sets the columns of a default and a greatest memory, each per CPU or per node. */
void value_set_memory(json_t *row, uint64_t usual, uint64_t most);

/* Steps through slurmdbd's `1=4,2=8192`, which may be NULL, past the items that are unnamed or unset. */
bool value_next_tres(const Session *session, const char **list, const char **name, gint64 *count);

/* One item of such a list, or -1. */
gint64 value_tres_count(const Session *session, const char *list, const char *name);

/* Resources by name, from slurmctld's `cpu=4,mem=8G`. An object, even for NULL. */
json_t *value_resources(const char *list);

/* GPUs by type, from a node's `gpu:a100:4(S:0-1)` or a job's `gres/gpu:2`. An object, even for NULL. */
json_t *value_gpus(const char *list);
