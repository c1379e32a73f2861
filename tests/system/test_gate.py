"""The gate in front of the HTTP server: its limits, and that no client can hold up another."""

import contextlib

import pytest

from harness import courier, wire
from harness.process import wait_for
from harness.sacct import job

ME = "/api/v1/me"


@pytest.fixture
def service(site):
    site.load([job(1)])
    return site.serve()


def test_a_body_over_256_kib_is_refused_before_it_is_sent(service):
    reply = service.fetch(ME, method="POST", headers=[f"Content-Length: {256 * 1024 + 1}"])
    assert "256 KiB" in wire.assert_problem(reply, 413)


def test_a_body_at_the_limit_reaches_the_router(service):
    request = wire.request(ME, "POST", [f"Content-Length: {256 * 1024}"]) + b"x" * 256 * 1024
    wire.assert_problem(service.send(request), 405)


def test_a_head_over_16_kib_is_refused(service):
    assert service.fetch(ME, headers=["X-Padding: " + "x" * 15_000]).status == 200
    assert "16 KiB" in wire.assert_problem(service.fetch(ME, headers=["X-Padding: " + "x" * 17_000]), 431)


def test_slow_clients_use_up_only_their_own_users_connections(service):
    request = wire.request(ME)
    with contextlib.ExitStack() as stack:
        slow = [stack.enter_context(courier.connect(service.socket)) for _ in range(32)]
        for connection in slow:
            connection.sendall(request[:-2])

        assert "32" in wire.assert_problem(service.fetch(ME), 429)
        assert service.json("me", "nobody")["user"] == "nobody"

        for connection in slow:
            connection.sendall(request[-2:])
        assert [wire.parse(courier.read_to_end(connection)).status for connection in slow] == [200] * 32
    wait_for(lambda: service.fetch(ME).status == 200, "the connections to be released")


def test_clients_that_hang_up_leave_nothing_behind(service):
    for request in [b"", b"GET /", wire.request("/api/v1/summary")] * 40:
        with courier.connect(service.socket) as connection, contextlib.suppress(BrokenPipeError):
            connection.sendall(request)
    wait_for(lambda: service.fetch(ME).status == 200, "the connections to be released")
    assert service.stop() == 0


def test_a_second_request_on_a_connection_is_not_answered(service):
    first = f"GET {ME} HTTP/1.1\r\nHost: localhost\r\nConnection: keep-alive\r\n\r\n".encode()
    assert courier.exchange(service.socket, first + wire.request("/api/v1/jobs")).count(b"HTTP/1.") == 1


def test_a_request_whose_framing_is_in_doubt_is_refused(service):
    requests = [
        b"\x00\xff nonsense\r\n\r\n",
        wire.request(ME, headers=["Content-Length: -1"]),
        wire.request(ME, headers=["Content-Length: 0", "Content-Length: 5"]) + b"hello",
        wire.request(ME, headers=["Content-Length: 5", "Transfer-Encoding: chunked"]) + b"0\r\n\r\n",
    ]
    for request in requests:
        assert service.send(request).status in (400, 411, 501), request
