/* How a list of jobs finds the places of one page: day by day, or all at once. */
#pragma once

#include "core/usage/job_list.h"

/* Fills the slot `page` of sql/queries/jobs.sql. */
bool job_page_add(Query *query, const Selection *selection, const JobQuestion *question, bool by_time,
                  GError **error);
