/* One connection through the gate: one request, one reply and one line of the log. */
#pragma once

#include "server/service/backend.h"
#include "server/service/link.h"
#include "server/service/quota.h"

enum {
    VISIT_CONNECTIONS_PER_USER = 32,
    VISIT_TURNS_PER_USER = 3, /* as many calls as a page makes */
};

/* What all visits share. */
typedef struct {
    const Settings *settings;
    const Backend *backend;
    Link *link;         /* for the loopback port */
    Quota *connections; /* by the kernel's user id; the loopback port counts as one user */
    Quota *turns;       /* at the backend, by login */
    GCancellable *stopping;
} Venue;

typedef struct Visit Visit;

/* Counts a connection, in the order of arrival, and never waits. NULL if the kernel names no user. */
Visit *visit_begin(const Venue *venue, GSocket *socket);

/* Sees the visit through, closes its connection and frees it. It needs a thread of its own. */
void visit_complete(Visit *visit);
