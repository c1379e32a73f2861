/* Turns the cells of a sacct row into a run or a step. */
#pragma once

#include "core/base/zone.h"
#include "core/import/sacct/columns.h"

/*
 * Completes `row->run`, reading times that have no offset in `zone`. A step whose id was cut short is
 * left with no job number. Fails with ERROR_INPUT if the row cannot be used.
 */
bool sacct_row_finish(SacctRow *row, Zone *zone, GError **error);
