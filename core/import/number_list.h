/*
 * A number for each run in a row of sums, such as its wait, so that percentiles are exact without reading the
 * runs. Packed, each is a varint, so packed lists can be joined end to end.
 */
#pragma once

#include "core/base/varint.h"

/* A GArray of gint32, in which ~number takes one `number` away. */
typedef GArray NumberList;

NumberList *number_list_new(void);

/* Sorts it, and drops each number that is taken away, together with what took it. */
void number_list_settle(NumberList *list);

/* Appends a list from which nothing is left to take away. */
void number_list_pack(const NumberList *list, GByteArray *packed);

/* Reads the next packed number before `end`, if there is one. */
static inline bool number_list_next(const guint8 **at, const guint8 *end, gint32 *number)
{
    guint64 value;
    if (!varint_next(at, end, &value))
        return false;
    *number = (gint32)(value & G_MAXINT32);
    return true;
}
