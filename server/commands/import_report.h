/* What `quipu import jobs` prints about the files that it imported. */
#pragma once

#include "core/base/table.h"
#include "core/import/import.h"

/* A few lines for people. The caller frees them. */
GString *import_report_text(const char *file, const ImportSummary *summary);

/* An empty table for scripts, to which import_report_add() adds a row for each file. */
Table *import_report_table(Format format);
void import_report_add(Table *table, const char *file, const ImportSummary *summary);
