"""Names stay text in JSON, CSV, SQL, the terminal and the log."""

import re

import pytest

from harness.process import wait_for
from harness.sacct import job
from harness.wire import read_csv

MARKUP = "<img src=x onerror=alert(1)>"
FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(A1)"]
ESCAPES = "\x1b]0;owned\x07\x1b[2J\x9b31m\x7f"
SQL = "'); DROP TABLE run; --"
NAMES = [MARKUP, *FORMULAS, ESCAPES, SQL, 'a "b", c\\']
CONTROL = re.compile(r"[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


@pytest.fixture(scope="module")
def site(module_site):
    module_site.load([job(number, JobName=name, Account=name) for number, name in enumerate(NAMES, 1)])
    return module_site


@pytest.fixture(scope="module")
def service(site):
    return site.serve()


def test_json_returns_each_name_exactly_and_cannot_be_taken_for_a_page(service):
    reply = service.get("jobs", sort="id")
    assert [row["name"] for row in reply.json["rows"]] == NAMES
    assert reply.headers["content-type"].startswith("application/json")
    assert reply.headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_a_name_in_a_filter_is_only_a_value(service, name):
    assert [row["name"] for row in service.json("jobs", name=name)["rows"]] == [name]
    assert service.json("usage", account=name)["total"]["cpu_hours"] == 4


@pytest.mark.parametrize("resource, column, query", [("jobs", "name", {}), ("usage", "account", {"by": "account"})])
def test_csv_holds_no_formula_and_no_control_character(site, service, resource, column, query):
    printed = site.run(resource, "--format=csv", *(f"--{name}={value}" for name, value in query.items())).stdout
    for text in (printed, service.get(resource, format="csv", **query).text):
        cells = {row[column] for row in read_csv(text)}
        assert {MARKUP, NAMES[-1], *("'" + formula for formula in FORMULAS)} <= cells
        assert not CONTROL.search(text)


@pytest.mark.parametrize("command", ["jobs", f"job {NAMES.index(ESCAPES) + 1}", "usage --by=account"])
def test_the_terminal_gets_no_escape_sequence(site, command):
    table = site.run(*command.split()).stdout
    assert "\\x1b" in table and not CONTROL.search(table)
    assert not CONTROL.search(site.run(*command.split(), "--format=json").stdout)


def test_a_complaint_about_a_row_repeats_no_escape_sequence(other_site):
    path = other_site.write([job(1), job(2, Submit=ESCAPES)], "evil\x1b[2J.txt")
    result = other_site.run("import", "jobs", path, status=3)
    assert "Submit" in result.stderr and not CONTROL.search(result.stderr + result.stdout)


def test_a_request_cannot_forge_a_log_line_or_a_header(service):
    reply = service.fetch("/api/v1/jobs/%1b[2J%0d%0aSet-Cookie:forged")
    assert "set-cookie" not in reply.headers
    wait_for(lambda: "forged" in service.log, "the log")
    assert not CONTROL.search(service.log) and "\nSet-Cookie" not in service.log


def test_a_nul_byte_in_a_name_loses_no_job(other_site):
    other_site.load([job(1, JobName="a\0b"), job(2)])
    assert other_site.total()["jobs_ended"] == 2
