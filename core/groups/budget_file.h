/* The site file of budgets. docs/reference/groups.md describes it. */
#pragma once

#include "core/groups/budget.h"
#include "core/people/directory.h"

/* Appends each Budget, with its text in `strings`. Faults of the file are appended to the list `problems`. */
void budget_file_read(const Settings *settings, const Directory *directory, GArray *budgets,
                      GStringChunk *strings, json_t *problems);
