/* quipu serve */
#include <string.h>

#include "core/store/database.h"
#include "server/commands/commands.h"
#include "server/output.h"
#include "server/service/service.h"

static bool listen_for_browser(Service *service, const Invocation *invocation, GError **error)
{
    int port = LISTENER_USUAL_PORT;
    if (!invocation_number(invocation, "port", 0, G_MAXUINT16, &port, error))
        return false;
    if (!invocation_option(invocation, "browser"))
        return port == LISTENER_USUAL_PORT || fail(error, ERROR_USAGE, "--port needs --browser");
    service->port = listener_on_port(port, error);
    return service->port != NULL;
}

/* An ordinary user who only wants the link need not choose a socket that they can create. */
static bool listen_on_socket(Service *service, const Settings *settings, GError **error)
{
    g_autoptr(Settings) defaults = settings_defaults();
    bool optional = service->port && strcmp(settings->socket, defaults->socket) == 0;
    service->socket = listener_on_path(settings->socket, optional ? NULL : error);
    if (!service->socket && optional)
        output_message("Not listening on %s, which is taken or closed to you", settings->socket);
    return service->socket || optional;
}

/* A shared database may be a standby, or the service's role one that only reads. */
static bool prepare_private_database(const Settings *settings, GError **error)
{
    if (settings->url)
        return true;
    g_autoptr(Db) db = database_open_writer(settings, NULL, error);
    return db != NULL;
}

static bool run(Invocation *invocation, GError **error)
{
    const Settings *settings = invocation->settings;
    g_auto(Service) service = {0};
    service_init(&service);
    return listen_for_browser(&service, invocation, error) && listen_on_socket(&service, settings, error) &&
           prepare_private_database(settings, error) && service_run(&service, settings, error);
}

const Parameter PORT_OPTION = {
    "port", "N", .description = "The link's port; 0 takes a free one (default: 8478 if that is free)"};

static const Parameter *const OPTIONS[] = {
    &(const Parameter){"browser", .description = "Also listen on this machine's loopback, and print a link "
                                                 "that signs you in, once, as an admin"},
    &PORT_OPTION,
    NULL,
};

const Command SERVE_COMMAND = {
    .name = "serve",
    .summary = "Serve the pages and the API",
    .details = "It listens on [server] socket, where the kernel says who is calling, and logs each request "
               "on stderr. SIGTERM or Ctrl-C stops it.",
    .examples = "quipu serve --browser\n"
                "quipu serve --config /etc/quipu/quipu.ini",
    .options = OPTIONS,
    .run = run,
};
