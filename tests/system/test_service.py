"""Running `quipu serve`: replies, the log, outages and stopping."""

import signal
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import courier
from harness.process import PATIENCE, wait_for
from harness.sacct import job
from harness.wire import assert_problem


@pytest.fixture(scope="module")
def service(module_site):
    module_site.load([job(1)])
    return module_site.serve()


def test_anyone_may_connect_and_ask_for_its_health(service):
    assert stat.S_IMODE(service.socket.stat().st_mode) & 0o666 == 0o666
    assert service.fetch("/healthz", "nobody").status == 200


@pytest.mark.parametrize(
    "path", ["/api/v1/nothing", "/api/v2/usage", "/api/v1/jobs/1/x", "/../../etc/passwd"]
)
def test_an_unknown_path_is_not_found(service, path):
    assert_problem(service.fetch(path), 404)


@pytest.mark.parametrize("method", ["POST", "PUT", "DELETE", "PATCH", "OPTIONS"])
def test_nothing_can_be_written(service, method):
    reply = service.fetch("/api/v1/usage", method=method, headers=["Content-Length: 0"])
    assert_problem(reply, 405)
    assert "GET" in reply.headers["allow"]


def test_head_is_get_without_the_body(service):
    head, get = (service.fetch("/api/v1/usage", method=method) for method in ("HEAD", "GET"))
    assert (head.status, head.body) == (200, b"")
    assert int(head.headers["content-length"]) == len(get.body)


@pytest.mark.parametrize("query", ["colour=red", "user=ada&user=bo", "user=%zz", "user=a%00b", "user=%ff"])
def test_an_unknown_repeated_or_malformed_parameter_is_refused(service, query):
    assert_problem(service.fetch(f"/api/v1/usage?{query}"), 400)


def test_no_other_origin_may_read_a_reply_and_no_shared_cache_keep_it(service):
    headers = service.get("jobs", headers=["Origin: http://elsewhere.invalid"]).headers
    assert "access-control-allow-origin" not in headers
    assert "no-store" in headers["cache-control"] or "private" in headers["cache-control"]
    assert headers["x-content-type-options"] == "nosniff"


def test_the_page_is_served_under_a_strict_content_security_policy(service):
    page = service.fetch("/")
    assert page.status == 200 and page.headers["content-type"].startswith("text/html")
    policy = page.headers["content-security-policy"]
    assert "default-src" in policy and "unsafe-" not in policy and "*" not in policy


def test_each_request_is_one_line_of_the_log(service):
    service.get("jobs/424242", "nobody")
    (line,) = wait_for(lambda: [line for line in service.log.splitlines() if "424242" in line], "the log")
    assert all(word in line for word in ("nobody", "GET", "404"))


def test_simultaneous_callers_each_get_their_own_answer(service):
    def cpu_hours(user):
        return service.json("usage", user=user)["total"]["cpu_hours"]

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(cpu_hours, ["ada", "bo"] * 100)) == [4, 0] * 100


def test_an_empty_site_answers_and_shows_an_import_at_once(site):
    service = site.serve()
    assert service.json("me")["data"]["first_day"] is None
    assert service.json("jobs") == {"rows": [], "next": None}
    assert service.json("summary")["total"]["cpu_hours"] == 0

    site.load([job(1, Partition="new")])
    assert service.json("usage", partition="new")["total"]["cpu_hours"] == 4


def test_a_role_that_can_only_read_is_enough(site, postgres):
    site.load([job(1)])
    postgres.sql("CREATE ROLE reader LOGIN IN ROLE pg_read_all_data")
    postgres.sql("ALTER ROLE reader SET default_transaction_read_only = on")
    site.configure(database={"url": postgres.url(site.database, "reader")})
    service = site.serve()
    for resource in ("me", "usage", "summary", "jobs", "jobs/1"):
        assert service.get(resource).status == 200


def test_it_answers_503_while_the_database_is_down_and_recovers_by_itself(private_site):
    private_site.load([job(1)])
    service = private_site.serve()
    before = service.json("usage")

    private_site.run("db", "stop")
    for resource in ("usage", "jobs", "summary"):
        assert_problem(service.get(resource), 503)
    assert service.fetch("/healthz").status == 503

    private_site.run("db", "migrate")
    assert service.json("usage") == before
    assert service.fetch("/healthz").status == 200


def test_connections_that_were_cut_while_idle_cost_no_request(site, postgres):
    site.load([job(1)])
    service = site.serve()
    before = service.json("jobs")
    backends = f"pg_stat_activity WHERE datname = '{site.database}'"
    postgres.sql(f"SELECT pg_terminate_backend(pid, 60000) FROM {backends}")
    assert service.json("jobs") == before


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
def test_a_signal_stops_it_cleanly_despite_an_idle_client(site, how):
    service = site.serve()
    with courier.connect(site.socket):
        assert service.stop(how) == 0
    assert not site.socket.exists()


def test_it_replaces_a_dead_services_socket_but_not_a_live_ones(site):
    site.serve().stop(signal.SIGKILL)
    service = site.serve()

    rival = site.start("serve")
    assert rival.process.wait(PATIENCE) == 1
    assert str(site.socket) in rival.log
    assert service.fetch("/healthz").status == 200


def test_it_leaves_alone_a_file_in_its_sockets_place(site):
    site.socket.write_text("notes")
    assert str(site.socket) in site.run("serve", status=1).stderr
    assert site.socket.read_text() == "notes"


def test_it_starts_while_a_shared_database_is_down(site):
    site.configure(database={"url": f"host={site.folder}/nowhere"})
    assert_problem(site.serve().get("usage"), 503)
