/*
 * Cuts one record into its cells and reads them. sacct quotes nothing, so a delimiter inside a value
 * makes too many cells: they are put back together where the other columns then make sense.
 */
#pragma once

#include "core/import/sacct/layout.h"

typedef struct Record Record;

typedef enum {
    RECORD_GOOD,
    RECORD_SHORT, /* it may go on in the next line */
    RECORD_BAD,
} RecordStatus;

/* `layout` must outlive it. */
Record *record_new(const Layout *layout, DateOrder date_order);
void record_free(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_free)

/* Reads `text`, which is copied. What follows is about that text, and valid until the next call. */
RecordStatus record_read(Record *record, Slice text);

SacctRow *record_row(Record *record);

/* Why it was not good. */
const char *record_problem(const Record *record);

/* Whether a cell was cut to its column's width, could not be read, or held the delimiter. */
bool record_has_cut_cell(const Record *record);
bool record_has_unread_cell(const Record *record);
bool record_has_joined_cell(const Record *record);

/* Whether a record of fixed widths stops inside free text, with more columns to come. */
bool record_is_cut_short(const Record *record);

/* The order of day and month that its times prove, if any. */
DateOrder record_date_order(const Record *record);

/* Whether `line` looks like the start of a record, good or bad, and not like more of a job's name. */
bool record_may_start(Record *record, Slice line);
