/*
 * A number for each run in a row of sums, such as its wait, so that percentiles are exact without reading the
 * runs. Packed, each is an unsigned LEB128, so packed lists can be joined end to end.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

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
    guint32 value = 0;
    for (int shift = 0; *at < end && shift < 32; shift += 7) {
        guint8 byte = *(*at)++;
        value |= (guint32)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            *number = (gint32)(value & G_MAXINT32);
            return true;
        }
    }
    return false;
}
