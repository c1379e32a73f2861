/* Quipu's one error domain. A code says who has to act; it becomes an HTTP or an exit status. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define QUIPU_ERROR (quipu_error_quark())

typedef enum {
    ERROR_FAILED,
    ERROR_USAGE,       /* a wrong option or parameter */
    ERROR_INPUT,       /* a file, or a row of one, cannot be used */
    ERROR_FORBIDDEN,   /* the caller may not see this */
    ERROR_NOT_FOUND,   /* it does not exist, or is somebody else's */
    ERROR_LIMIT,       /* the answer would pass a stated limit */
    ERROR_UNAVAILABLE, /* the database is down, or needs an admin first */
} ErrorCode;

GQuark quipu_error_quark(void);

/* Sets `error`. The message names the thing, the cause and the next step. */
void error_set(GError **error, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* error_set() as an expression that is false, for `return fail(error, ...)`. */
#define fail(...) (error_set(__VA_ARGS__), false)
