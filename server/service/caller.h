/* Who a request is from. */
#pragma once

#include <sys/types.h>

#include "core/base/settings.h"
#include "handlers/reply.h"
#include "server/http/head.h"

typedef struct {
    char *login; /* NULL until it is known */
    bool as_admin;
} Caller;

/* The login of `uid`, or its number if it has none. Thread-safe. The caller frees it. */
char *caller_login(uid_t uid);

/*
 * If `caller` is an [access] proxy, and `head` has X-Forwarded-User, makes it that user.
 * Returns a refusal if the header does not hold exactly one login, and else NULL.
 */
Reply *caller_follow_proxy(Caller *caller, const Settings *settings, const Head *head);
