#include "server/service/listener.h"

#include <errno.h>
#include <gio/gunixsocketaddress.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "server/http/wire.h"

enum { USUAL_PORT = 8478 };

static Listener *listen_at(GSocketAddress *address, GError **error)
{
    g_autoptr(GSocket) socket = g_socket_new(g_socket_address_get_family(address), G_SOCKET_TYPE_STREAM,
                                             G_SOCKET_PROTOCOL_DEFAULT, error);
    if (!socket)
        return NULL;
    g_socket_set_blocking(socket, FALSE);
    g_socket_set_listen_backlog(socket, SOMAXCONN);
    if (!g_socket_bind(socket, address, TRUE, error) || !g_socket_listen(socket, error))
        return NULL;
    Listener *listener = g_new0(Listener, 1);
    listener->socket = g_steal_pointer(&socket);
    return listener;
}

GSocketAddress *listener_unix_address(const char *path, GError **error)
{
    if (strlen(path) < sizeof((struct sockaddr_un){0}.sun_path))
        return g_unix_socket_address_new(path);
    error_set(error, ERROR_INPUT, "the path is too long for a unix socket");
    return NULL;
}

static bool remove_dead_socket(const char *path, GSocketAddress *address, GError **error)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    if (!S_ISSOCK(status.st_mode))
        return fail(error, ERROR_INPUT, "something other than a socket is there");
    g_autoptr(GError) cause = NULL;
    g_autoptr(GSocket) live = wire_connect(address, &cause);
    if (live)
        return fail(error, ERROR_FAILED, "another service is listening there");
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
        unlink(path);
    return true;
}

/* The modes come from the umask: a chmod() afterwards would follow a link put in the socket's place. */
static Listener *listen_openly(const char *path, GSocketAddress *address, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    mode_t mask = umask(0022);
    bool has_folder = g_mkdir_with_parents(folder, 0755) == 0 ||
                      fail(error, ERROR_FAILED, "cannot create its folder: %s", g_strerror(errno));
    umask(0111);
    Listener *listener = has_folder ? listen_at(address, error) : NULL;
    umask(mask);
    return listener;
}

Listener *listener_on_path(const char *path, GError **error)
{
    g_autoptr(GSocketAddress) address = listener_unix_address(path, error);
    Listener *listener =
        address && remove_dead_socket(path, address, error) ? listen_openly(path, address, error) : NULL;
    if (listener)
        listener->path = g_strdup(path);
    else
        g_prefix_error(error, "cannot listen on %s (see [server] socket in the settings): ", path);
    return listener;
}

static Listener *listen_on_loopback(int port, GError **error)
{
    g_autoptr(GSocketAddress) address = g_inet_socket_address_new_from_string(LISTENER_HOST, (guint)port);
    g_autoptr(Listener) listener = listen_at(address, error);
    g_autoptr(GSocketAddress) bound = listener ? g_socket_get_local_address(listener->socket, error) : NULL;
    if (!bound) {
        g_prefix_error(error, "cannot listen on port %d (--port 0 takes a free one): ", port);
        return NULL;
    }
    listener->port = g_inet_socket_address_get_port((GInetSocketAddress *)bound);
    return g_steal_pointer(&listener);
}

Listener *listener_on_port(int port, GError **error)
{
    if (port != LISTENER_USUAL_PORT)
        return listen_on_loopback(port, error);
    Listener *usual = listen_on_loopback(USUAL_PORT, NULL);
    return usual ? usual : listen_on_loopback(0, error);
}

void listener_free(Listener *listener)
{
    if (listener->path)
        unlink(listener->path);
    g_object_unref(listener->socket);
    g_free(listener->path);
    g_free(listener);
}
