/* The figures of a row of usage. docs/reference/figures.md gives their meanings. */
#pragma once

#include "core/base/error.h"

typedef struct {
    const char *name;
    bool brief;      /* a terminal's table has room for it */
    const char *sql; /* from the sums of sql/queries/usage.sql */
} Figure;

/* Ends with a figure that has no name. */
extern const Figure FIGURES[];

/* The names of those that charts and rankings show, which add up over days and names; then NULL. */
extern const char *const MAIN_FIGURES[];

/* `what` names the parameter in a message. */
const Figure *figure_find(const char *what, const char *name, GError **error);
