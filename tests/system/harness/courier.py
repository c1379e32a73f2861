"""Carries requests to a socket. Run as a program, it does so for a test that is another Unix user.

It is then passed as text to `python3 -c`, since that user may be unable to read the checkout.
"""

import contextlib
import socket
import sys


def connect(address):
    connection = socket.socket(socket.AF_INET if isinstance(address, tuple) else socket.AF_UNIX)
    connection.settimeout(180)
    try:
        connection.connect(address if isinstance(address, tuple) else str(address))
    except OSError:
        connection.close()
        raise
    return connection


def read_to_end(connection):
    data = b""
    # A server that refuses a request may close without reading all of it.
    with contextlib.suppress(ConnectionResetError):
        while chunk := connection.recv(1 << 16):
            data += chunk
    return data


def exchange(address, request):
    with connect(address) as connection:
        with contextlib.suppress(BrokenPipeError, ConnectionResetError):
            connection.sendall(request)
        return read_to_end(connection)


if __name__ == "__main__":
    for line in sys.stdin:
        print(exchange(sys.argv[1], bytes.fromhex(line)).hex(), flush=True)
