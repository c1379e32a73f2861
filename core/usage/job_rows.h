/* What the list of jobs and a job's own address share. */
#pragma once

#include "core/base/table.h"
#include "core/usage/selection.h"

/* sql/queries/jobs.sql for the selection, whose `{page}` the caller fills with the query that chooses its
 * rows. */
Query *job_rows_query(const Selection *selection, GError **error);

/*
 * Adds to `slot` the condition that a run has the id, such as 12, 12_3 or 12+1, and fills
 * `{whole_array}` with whether the id means all of its array. False if it is no id.
 */
bool job_rows_match_id(Query *query, const char *slot, const char *id);

/* Adds to `slot` the condition that a run, or its array, was submitted at the instant. NULL is any. */
bool job_rows_match_submit(Query *query, const char *slot, const char *submit, GError **error);

/* Declares the columns, and adds the first `count` rows. */
void job_rows_tabulate(const Rows *rows, int count, Table *table);
