/*
 * The gate in front of civetweb. It learns who is calling, takes a whole request before it passes it on,
 * and holds the whole reply, so that a slow client ties up a thread of the gate's and never a worker.
 */
#pragma once

#include "handlers/api.h"
#include "server/service/link.h"
#include "server/service/listener.h"

typedef struct Gate Gate;

/* Borrows `api` and `link`. */
Gate *gate_open(const Api *api, Link *link, GError **error);

/* Takes connections from `listener` whenever the default main context runs. */
void gate_watch(Gate *gate, const Listener *listener);

/* Drops idle clients, and finishes the requests that are being answered. */
void gate_close(Gate *gate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gate, gate_close)
