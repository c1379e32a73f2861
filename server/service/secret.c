#include "server/service/secret.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool secret_init(Secret *secret, GError **error)
{
    guint8 bytes[sizeof secret->text / 2];
    if (getentropy(bytes, sizeof bytes) != 0)
        return fail(error, ERROR_FAILED, "cannot get random bytes: %s", g_strerror(errno));
    for (size_t i = 0; i < sizeof bytes; i++)
        g_snprintf(secret->text + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

bool secret_matches(const Secret *secret, const char *guess)
{
    const size_t length = sizeof secret->text - 1;
    if (!guess || strlen(guess) != length)
        return false;
    /* Volatile, so that no compiler stops at the first difference. */
    volatile int difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= secret->text[i] ^ guess[i];
    return difference == 0;
}
