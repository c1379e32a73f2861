#include "server/http/wire.h"

enum { READ_SIZE = 16 * 1024, CONNECT_LIMIT_S = 10 };

Wire wire_for(GSocket *socket, int seconds, GCancellable *cancelled)
{
    return (Wire){socket, g_get_monotonic_time() + seconds * G_TIME_SPAN_SECOND, cancelled};
}

/* Takes over the `cause` of a failed attempt, and waits for the socket if it was only not ready. */
static bool may_try_again(const Wire *wire, GIOCondition condition, GError *cause, GError **error)
{
    if (!g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK)) {
        g_propagate_error(error, cause);
        return false;
    }
    g_error_free(cause);
    gint64 left = wire->deadline - g_get_monotonic_time();
    return g_socket_condition_timed_wait(wire->socket, condition, MAX(left, 0), wire->cancelled, error);
}

gssize wire_read(const Wire *wire, GString *buffer, GError **error)
{
    char piece[READ_SIZE];
    for (;;) {
        GError *cause = NULL;
        gssize size = g_socket_receive_with_blocking(wire->socket, piece, sizeof piece, FALSE, NULL, &cause);
        if (size >= 0) {
            g_string_append_len(buffer, piece, size);
            return size;
        }
        if (!may_try_again(wire, G_IO_IN, cause, error))
            return -1;
    }
}

bool wire_write(const Wire *wire, const GString *bytes, GError **error)
{
    for (size_t sent = 0; sent < bytes->len;) {
        GError *cause = NULL;
        gssize size = g_socket_send_with_blocking(wire->socket, bytes->str + sent, bytes->len - sent, FALSE,
                                                  NULL, &cause);
        if (size >= 0)
            sent += (size_t)size;
        else if (!may_try_again(wire, G_IO_OUT, cause, error))
            return false;
    }
    return true;
}

GSocket *wire_connect(GSocketAddress *address, GError **error)
{
    g_autoptr(GSocket) socket = g_socket_new(g_socket_address_get_family(address), G_SOCKET_TYPE_STREAM,
                                             G_SOCKET_PROTOCOL_DEFAULT, error);
    if (!socket)
        return NULL;
    g_socket_set_timeout(socket, CONNECT_LIMIT_S);
    if (!g_socket_connect(socket, address, NULL, error))
        return NULL;
    g_socket_set_timeout(socket, 0);
    return g_steal_pointer(&socket);
}
