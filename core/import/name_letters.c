#include "core/import/name_letters.h"

gint16 name_letters(const char *name)
{
    guint bits = 0;
    for (const char *at = name; at && *at; at++)
        if (g_ascii_isalnum(*at))
            bits |= 1U << g_ascii_tolower(*at) % 15;
    return (gint16)bits;
}
