/*
 * civetweb, answering with the API. Debian's build has no unix sockets and none tells who is calling, so
 * it listens on a loopback port of its own, where it answers only requests that carry the gate's secret.
 */
#pragma once

#include "handlers/api.h"
#include "server/http/request.h"
#include "server/service/caller.h"

typedef struct Backend Backend;

/* Borrows `api`. */
Backend *backend_start(const Api *api, GError **error);

/* Waits for the requests that it is answering. */
void backend_stop(Backend *backend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Backend, backend_stop)

/* Passes a request on as `caller`'s. Always answers, and HEAD with GET's body. Thread-safe. */
Reply *backend_ask(const Backend *backend, const HttpRequest *request, const Caller *caller);
