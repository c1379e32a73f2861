/* Unsigned numbers as LEB128: seven bits to a byte, the lowest first, and the top bit on all but the last. */
#pragma once

#include <glib.h>
#include <stdbool.h>

static inline void varint_append(GByteArray *packed, guint64 number)
{
    guint8 bytes[10];
    guint size = 0;
    for (; number >= 0x80; number >>= 7)
        bytes[size++] = (guint8)(number | 0x80);
    bytes[size++] = (guint8)number;
    g_byte_array_append(packed, bytes, size);
}

/* Reads the next number before `end`, if there is one. */
static inline bool varint_next(const guint8 **at, const guint8 *end, guint64 *number)
{
    guint64 value = 0;
    for (int shift = 0; *at < end && shift < 64; shift += 7) {
        guint8 byte = *(*at)++;
        value |= (guint64)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            *number = value;
            return true;
        }
    }
    return false;
}
