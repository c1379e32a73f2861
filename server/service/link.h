/*
 * Signing in on the loopback port, where the kernel does not say who is calling. A printed link holds a
 * token, which buys a cookie. Browsers send a host's cookies to all of its ports, where other users may
 * listen, so the cookie is bound to a random base path.
 */
#pragma once

#include "server/http/request.h"
#include "server/service/caller.h"
#include "server/service/secret.h"

typedef struct {
    Secret token, cookie, base;
    bool is_demo;
    gint spent;
} Link;

/*
 * A link works once, and signs in this process's user as an admin. The demo's works again and again, and
 * the cookie `quipu_as` picks one of its invented people.
 */
bool link_init(Link *link, bool is_demo, GError **error);

/* The caller frees it. */
char *link_url(const Link *link, int port);

/* Takes the secrets out of a target, leaving the path below the base and its query. The caller frees it. */
char *link_public_target(const Link *link, const char *target);

/* Sets `caller` and returns NULL if the request may go on. Else returns its reply. Thread-safe. */
Reply *link_admit(Link *link, const HttpRequest *request, Caller *caller);
