/* A range of the site's days, both ends included. */
#pragma once

#include "core/base/calendar.h"
#include "core/base/error.h"
#include "core/base/json.h"

typedef struct {
    bool has_from, has_to; /* neither: all time */
    Day from, to;
} Period;

/* Reads `from` and `to`, or a `name` such as 2023, 2023-H1, 2023-Q2 or 2023-10. Each may be NULL. */
bool period_parse(const char *from, const char *to, const char *name, Period *period, GError **error);

/* Reads one day. `option` names it in a message. */
bool period_parse_day(const char *option, const char *text, Day *day, GError **error);

/* Reads a member that day_format() or PostgreSQL wrote. False if it is null. */
bool member_day(const json_t *object, const char *name, Day *day);

/*
 * The period just before: as many whole months if it is made of whole months, else as many days.
 * False if `period` is open at an end, or nothing can lie before it.
 */
bool period_before(const Period *period, Period *before);

/* Whether it has any of the days from `first` to `last`. */
static inline bool period_meets(const Period *period, Day first, Day last)
{
    return (!period->has_from || period->from <= last) && (!period->has_to || period->to >= first);
}
