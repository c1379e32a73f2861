/* The parts of a what-if's answer as plain rows, for a spreadsheet. */
#pragma once

#include "core/base/table.h"

/* Each needs an answer that has that part. */

/* A row for each partition with a new limit, and one for the others together. */
void sheet_of_partitions(const json_t *answer, Table *table);

void sheet_of_users(const json_t *answer, Table *table);

/* A row for each pool and scenario. */
void sheet_of_pools(const json_t *answer, Table *table);

/* Appends the rows of one pool, or of the total, to a list. */
void sheet_add_scenarios(const json_t *pool, json_t *rows);
