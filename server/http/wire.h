/*
 * Bytes over a socket, against a deadline for the whole message: a timeout for each read would let a
 * client hold its connection for ever by sending a byte now and then.
 */
#pragma once

#include <gio/gio.h>

#include "core/base/error.h"

typedef struct {
    GSocket *socket;
    gint64 deadline;         /* on the monotonic clock */
    GCancellable *cancelled; /* ends any wait; may be NULL */
} Wire;

/* Borrows `socket` and `cancelled`, with a deadline `seconds` from now. */
Wire wire_for(GSocket *socket, int seconds, GCancellable *cancelled);

/* Appends what arrives next to `buffer`. Returns its size: 0 at the end, and -1 on a failure. */
gssize wire_read(const Wire *wire, GString *buffer, GError **error);

bool wire_write(const Wire *wire, const GString *bytes, GError **error);

/* A connected stream socket. */
GSocket *wire_connect(GSocketAddress *address, GError **error);
