"""`quipu serve --browser`: a loopback port that only the printed link opens."""

from pathlib import Path

import pytest

from harness.browser import Browser
from harness.figures import assert_has
from harness.process import ME
from harness.sacct import job

REFUSED = (400, 401, 403, 404, 421)


@pytest.fixture
def service(site):
    site.load([job(1)])
    site.configure(access={"admins": None})
    return site.serve("--browser", "--port=0")


@pytest.fixture
def browser(service):
    return Browser(service.link())


def test_the_link_signs_in_whoever_started_the_service_as_an_admin(browser):
    reply = browser.follow_link()
    assert reply.status in (200, 302, 303)
    assert browser.cookie["httponly"] and browser.cookie["samesite"] == "Strict"
    assert_has(browser.get("me").json, user=ME, admin=True)
    assert browser.get("usage").json["total"]["cpu_hours"] == 4


def test_the_link_works_once(browser):
    browser.follow_link()
    again = Browser(browser.link).follow_link()
    assert again.status in REFUSED and "set-cookie" not in again.headers
    assert browser.get("me").status == 200


def test_a_wrong_token_is_refused_and_does_not_spend_the_right_one(browser):
    for query in (browser.link.query[:-1], browser.link.query + "0", "token=", ""):
        reply = Browser(browser.link._replace(query=query)).follow_link()
        assert reply.status in REFUSED and "set-cookie" not in reply.headers
    browser.follow_link()
    assert browser.get("me").status == 200


def test_the_port_needs_both_the_cookie_and_the_base_path(browser):
    browser.follow_link()
    name, value, me = browser.cookie.key, browser.cookie.value, f"{browser.base}/api/v1/me"
    wrong_cookies = [(me, []), (me, [f"{name}="]), (me, [f"{name}={value[:-1]}"])]
    for path, cookies in (*wrong_cookies, ("/api/v1/me", [f"{name}={value}"])):
        assert browser.fetch(path, cookies, headers=["X-Forwarded-User: root"]).status in REFUSED


def test_another_host_name_is_refused(browser):
    for host in (f"rebound.invalid:{browser.link.port}", f"localhost.rebound.invalid:{browser.link.port}"):
        assert browser.follow_link(host=host).status in REFUSED
    browser.follow_link()
    assert browser.get("me", host=f"rebound.invalid:{browser.link.port}").status in REFUSED


def test_only_the_demo_lets_a_visitor_change_identity(browser):
    browser.follow_link()
    assert_has(browser.get("me", cookies=["quipu_as=ada"]).json, user=ME, demo=None)


def test_the_secrets_are_new_at_each_start_and_stay_out_of_the_log(site, service, browser):
    browser.follow_link()
    browser.get("me")
    service.stop()
    assert browser.link.query.partition("=")[2] not in service.log and browser.cookie.value not in service.log

    second = Browser(site.serve("--browser", "--port=0").link())
    second.follow_link()
    assert second.link.query != browser.link.query
    assert second.base != browser.base and second.cookie.value != browser.cookie.value


def listening_addresses(process):
    """The process's listening IPv4 sockets, as the kernel spells them."""
    descriptors = {path.resolve().name for path in Path(f"/proc/{process.pid}/fd").iterdir()}
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    own = [entry for entry in sockets if f"socket:[{entry[9]}]" in descriptors]
    return [entry[1].split(":") for entry in own if entry[3] == "0A"]


def test_every_port_is_on_loopback_and_none_answers_without_the_gate(service, browser):
    addresses = listening_addresses(service.process)
    assert browser.link.port in [int(port, 16) for _, port in addresses]
    for host, port in addresses:
        assert host in ("0100007F", "7F000001")
        direct = Browser(browser.link._replace(netloc=f"127.0.0.1:{int(port, 16)}"))
        assert direct.fetch("/api/v1/jobs", headers=["X-Forwarded-User: root"]).status in REFUSED


def test_a_person_who_is_turned_away_reads_a_sentence(browser):
    reply = browser.fetch("/", headers=["Accept: text/html"])
    assert (reply.status, reply.text) == (401, "Quipu: you are not signed in; open the link that quipu printed")
