/* The running service, from its first request to the signal that ends it. */
#pragma once

#include "core/base/settings.h"
#include "server/service/listener.h"

typedef struct {
    Listener *socket; /* either may be NULL; the service owns them */
    Listener *port;
    bool is_demo;
    bool is_stopping;
    guint signal_watches[3];
} Service;

/* From here on SIGTERM, SIGINT and SIGHUP only ask it to stop, so that what follows is cleaned up. */
void service_init(Service *service);

void service_clear(Service *service);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Service, service_clear)

/* For slow preparations: whether such a signal has come. */
bool service_is_stopping(Service *service);

/* Prints the link, if it has a port, and answers requests until such a signal comes. */
bool service_run(Service *service, const Settings *settings, GError **error);
