/* Random strings that stand for permission. */
#pragma once

#include "core/base/error.h"

/* 128 bits from the kernel, in hexadecimal. */
typedef struct {
    char text[33];
} Secret;

bool secret_init(Secret *secret, GError **error);

/* Takes as long however much of `guess` is right. NULL matches nothing. */
bool secret_matches(const Secret *secret, const char *guess);
