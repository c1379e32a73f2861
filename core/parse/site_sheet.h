/* A CSV in [site] content. It is read for each request, and a fault in it spoils no answer. */
#pragma once

#include "core/base/settings.h"
#include "core/base/table.h"
#include "core/parse/sheet.h"

/* NULL if the site has no such file, or it cannot be read. The latter is appended to the list `problems`. */
Sheet *site_sheet_read(const Settings *settings, const char *file, const SheetLayout *layout,
                       json_t *problems);

/* Appends a row that was left out or, with no `row`, a fault of the whole file. */
void site_sheet_reject(json_t *problems, const char *file, const SheetRow *row, const GError *cause);

/*
 * Notes may stand beside the wanted `columns`, but figures under a misspelt heading would be lost unseen. So
 * this appends each unused heading that has one of the NULL-terminated `stems` in it.
 */
void site_sheet_check_headings(const Sheet *sheet, const char *file, const char *const *columns,
                               const char *const *stems, json_t *problems);

/* Appends a fault of any site file, other than those two kinds. `line` may be 0. */
void site_problem_add(json_t *problems, const char *file, gint64 line, const char *cause);

/* Gives text a footnote for each of those problems. */
void site_sheet_note(const json_t *problems, Table *table);
