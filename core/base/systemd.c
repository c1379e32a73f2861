#include "core/base/systemd.h"

#include <gio/gio.h>
#include <gio/gunixsocketaddress.h>
#include <string.h>

bool systemd_start(const char *unit)
{
    /* The test of sd_booted(3). */
    if (!g_file_test("/run/systemd/system", G_FILE_TEST_IS_DIR))
        return false;
    g_autoptr(GSubprocess) systemctl =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                         "systemctl", "start", unit, NULL);
    return systemctl && g_subprocess_wait_check(systemctl, NULL, NULL);
}

/* The protocol of sd_notify(3) is one datagram, which is not worth a library. */
void systemd_notify_ready(void)
{
    const char *path = g_getenv("NOTIFY_SOCKET"), *message = "READY=1";
    if (!path)
        return;
    g_autoptr(GSocketAddress) address =
        path[0] == '@' ? g_unix_socket_address_new_with_type(path + 1, -1, G_UNIX_SOCKET_ADDRESS_ABSTRACT)
                       : g_unix_socket_address_new(path);
    g_autoptr(GSocket) socket =
        g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_DEFAULT, NULL);
    if (socket)
        g_socket_send_to(socket, address, message, strlen(message), NULL, NULL);
}
