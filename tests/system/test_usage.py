"""`quipu usage` and its route: keys, periods, filters and formats."""

import pytest

from harness.figures import assert_has
from harness.sacct import job, on
from harness.wire import assert_problem, read_csv

# Each job has its own power of two of CPUs, so a sum says exactly which jobs it covers.
JOBS = [
    ("2022-12-31", 1, "ada", "tern", "bio", "short", "normal"),
    ("2023-01-01", 2, "ada", "tern", "bio", "long", "normal"),
    ("2023-04-01", 4, "bo", "tern", "geo", "short", "high"),
    ("2023-06-30", 8, "bo", "skua", "bio", "short", "normal"),
    ("2023-10-27", 16, "cy", "skua", "geo", "long", "high"),
    ("2024-12-30", 32, "ada", "skua", "", "short", "normal"),
]


@pytest.fixture(scope="module")
def site(module_site):
    module_site.load(
        [
            job(cpus, NCPUS=cpus, User=user, Cluster=cluster, Account=account, Partition=queue, QOS=qos, **on(day))
            for day, cpus, user, cluster, account, queue, qos in JOBS
        ]
    )
    return module_site


@pytest.fixture(scope="module")
def service(site):
    return site.serve()


@pytest.mark.parametrize(
    "key, expected",
    [
        ("cluster", {"tern": 7, "skua": 56}),
        ("user", {"ada": 35, "bo": 12, "cy": 16}),
        ("group", {"bio": 11, "geo": 20, "unassigned": 32}),
        ("partition", {"short": 45, "long": 18}),
        ("qos", {"normal": 43, "high": 20}),
        ("day", {day: cpus for day, cpus, *_ in JOBS}),
        ("week", {"2022-W52": 3, "2023-W13": 4, "2023-W26": 8, "2023-W43": 16, "2025-W01": 32}),
        ("month", {day[:7]: cpus for day, cpus, *_ in JOBS}),
        ("year", {"2022": 1, "2023": 30, "2024": 32}),
    ],
)
def test_rows_are_by_any_key(site, key, expected):
    assert site.figure_by("cpu_hours", key) == expected


@pytest.mark.parametrize(
    "parameters, cpu_hours",
    [
        ({}, 63),
        ({"period": "2023"}, 30),
        ({"period": "2023-H1"}, 14),
        ({"period": "2023-H2"}, 16),
        ({"period": "2023-Q2"}, 12),
        ({"period": "2023-10"}, 16),
        ({"period": "2019"}, 0),
        ({"from": "2023-01-01", "to": "2023-04-01"}, 6),
        ({"from": "2023-06-30", "to": "2023-06-30"}, 8),
        ({"from": "2023-10-27"}, 48),
        ({"to": "2023-01-01"}, 3),
        ({"user": "bo"}, 12),
        ({"group": "geo"}, 20),
        ({"group": "unassigned"}, 32),
        ({"account": "bio"}, 11),
        ({"cluster": "tern"}, 7),
        ({"qos": "high"}, 20),
        ({"partition": "short", "user": "ada", "period": "2024"}, 32),
        ({"user": "stranger"}, 0),
    ],
    ids=str,
)
def test_periods_and_filters_select_the_same_in_the_command_and_the_api(site, service, parameters, cpu_hours):
    usage = site.usage(by="user,month", **parameters)
    assert usage["total"]["cpu_hours"] == sum(row["cpu_hours"] for row in usage["rows"]) == cpu_hours
    assert service.json("usage", by="user,month", **parameters) == usage


@pytest.mark.parametrize(
    "parameters",
    [
        {"by": "colour"},
        {"by": "user;select 1"},
        {"period": "2023-Q5"},
        {"period": "2023-13"},
        {"period": "2023", "from": "2023-01-01"},
        {"from": "2023-02-30"},
        {"from": "2023-05-02", "to": "2023-05-01"},
        {"sort": "colour"},
        {"limit": "-1"},
        {"limit": "99999999999999999999"},
        {"format": "xml"},
    ],
    ids=str,
)
def test_a_bad_parameter_is_wrong_usage(site, service, parameters):
    result = site.run("usage", *(f"--{name}={value}" for name, value in parameters.items()), status=2)
    assert result.stdout == "" and result.stderr
    assert_problem(service.get("usage", **parameters), 400)


def test_a_limit_keeps_the_largest_rows_and_the_whole_total(site):
    usage = site.usage(by="user", sort="-cpu_hours", limit=2)
    assert [row["user"] for row in usage["rows"]] == ["ada", "cy"]
    assert_has(usage["total"], cpu_hours=63, users=3)


def test_days_come_in_order(site):
    assert [row["day"] for row in site.usage(by="day")["rows"]] == [day for day, *_ in JOBS]


def test_csv_has_the_rows_and_leaves_unknown_figures_empty(site, service):
    reply = service.get("usage", by="user", format="csv")
    assert reply.headers["content-type"].startswith("text/csv")
    assert read_csv(site.run("usage", "--by=user", "--format=csv").stdout) == reply.csv
    assert {row["user"]: float(row["cpu_hours"]) for row in reply.csv} == {"ada": 35, "bo": 12, "cy": 16}
    assert {row["cpu_efficiency"] for row in reply.csv} == {""}


def test_the_default_output_is_a_table_with_a_total(site):
    lines = site.run("usage", "--by=user").stdout.lower().splitlines()
    assert any("ada" in line and "35" in line for line in lines)
    assert any("total" in line and "63" in line for line in lines)
