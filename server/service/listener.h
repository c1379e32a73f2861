/* The sockets that the service listens on: a unix socket, and a port on loopback. */
#pragma once

#include <gio/gio.h>

#include "core/base/error.h"

#define LISTENER_HOST "127.0.0.1"

/* For listener_on_port(): the usual port or, if that is taken, any free one. */
enum { LISTENER_USUAL_PORT = -1 };

typedef struct {
    GSocket *socket;
    char *path; /* of a unix socket */
    int port;   /* of the other kind */
} Listener;

/* Open to every user. Takes the place of a dead service's socket, but not of a live one's. */
Listener *listener_on_path(const char *path, GError **error);

/* Port 0 is any free one. */
Listener *listener_on_port(int port, GError **error);

/* Also removes a unix socket's file. */
void listener_free(Listener *listener);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listener, listener_free)

/* Fails on a path that is too long, which GIO would cut short. */
GSocketAddress *listener_unix_address(const char *path, GError **error);
