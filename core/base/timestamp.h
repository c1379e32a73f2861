/* Dates and times as sacct, people and spreadsheets write them. */
#pragma once

#include "core/base/calendar.h"
#include "core/base/error.h"

/* How to read 05/06/2024. With dots, the day always comes first. */
typedef enum { DATE_ORDER_UNKNOWN, DATE_ORDER_DAY_FIRST, DATE_ORDER_MONTH_FIRST } DateOrder;

typedef struct {
    gint64 seconds;   /* since 1970-01-01 00:00: in UTC if `absolute`, else on the wall clock */
    bool absolute;    /* it was an epoch, or had an offset */
    bool has_time;    /* more than a date */
    bool has_seconds; /* spreadsheets drop them */
} Timestamp;

typedef enum { TIMESTAMP_OK, TIMESTAMP_INVALID, TIMESTAMP_NEEDS_ORDER } TimestampStatus;

/*
 * Reads ISO 8601 (T or a space, with or without an offset), an epoch, 2024/05/06, 6.5.2024, 6/5/2024,
 * 6 May 2024, May 6, 2024, or a spreadsheet's serial number. A time may end in AM or PM. A year
 * that comes last may have two digits.
 */
TimestampStatus timestamp_parse(const char *text, DateOrder order, Timestamp *result);

/* The order that a date with slashes at the start of `text` proves by a day above 12, if any. */
DateOrder timestamp_proven_order(const char *text);

/* Reads "dmy" or "mdy"; NULL is DATE_ORDER_UNKNOWN. */
bool timestamp_parse_order(const char *text, DateOrder *order, GError **error);
