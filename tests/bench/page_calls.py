"""The calls that the pages make about jobs, for the heaviest user, the lead of the heaviest account, and an admin."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from bench_site import Site

LEAD, ADMIN = "lead", "admin"
FIGURES = ("cpu_hours", "gpu_hours", "elapsed_s", "wait_s", "cpus", "cpu_efficiency")
SORTS = ("submit", *FIGURES, *(f"-{figure}" for figure in FIGURES))
# The most frequent state and the stem of a frequent name, and one of each that no job has.
FREQUENT, ABSENT = ("state=COMPLETED", "name=blast"), ("state=BOOT_FAIL", "name=not_found")
COMMON_LETTER = "name=a"


@dataclass(frozen=True)
class Call:
    page: str
    caller: str
    target: str


def heaviest(site: Site, key: str) -> str:
    answer = site.quipu("usage", f"--by={key}", "--sort=-jobs_submitted", "--limit=1", "--format=json")
    return str(json.loads(answer)["rows"][0][key])


def appoint_lead(site: Site) -> None:
    people = site.folder / "people.csv"
    people.write_text(f"user,group,role\n{LEAD},{heaviest(site, 'account')},lead\n")
    site.quipu("import", "people", people)


def job_calls(caller: str, scope: str) -> Iterator[Call]:
    jobs = f"jobs?limit=50&include=queue{scope}"
    yield Call("Jobs", caller, jobs)
    yield Call("Jobs, totals", caller, f"usage?{scope[1:]}")
    yield from (Call("Jobs, searched", caller, f"{jobs}&{search}") for search in (*FREQUENT, *ABSENT))
    yield from (Call("Jobs, sorted", caller, f"{jobs}&sort={sort}") for sort in SORTS)
    yield from (Call("Jobs, searched and sorted", caller, f"{jobs}&{search}&sort={sort}")
                for search in (*FREQUENT, COMMON_LETTER) for sort in ("-cpu_hours", "cpu_efficiency"))


def chart_calls(user: str, group: str, period: str, step: str) -> Iterator[Call]:
    chart = f"summary?figure=cpu_hours&step={step}{period}"
    yield Call("Overview", user, f"{chart}&user={user}&stack=partition&rank=partition&include=quota,advice")
    yield Call("Group", LEAD, f"{chart}&group={group}&stack=user&rank=partition,user&include=advice")
    for stack in ("partition", "user", "group"):
        yield Call("Cluster", ADMIN, f"{chart}&stack={stack}&rank=user,group,partition")
    yield Call("Utilisation", ADMIN, f"utilisation?by={step}&include=partitions{period}")


def period_calls(user: str, group: str, period: str, steps: list[str]) -> Iterator[Call]:
    """`period` is empty for all time, or else begins with an ampersand."""
    for step in steps:
        yield from chart_calls(user, group, period, step)
    yield Call("Overview, jobs", user, f"jobs?user={user}&limit=5&include=queue{period}")
    yield Call("Group, members", LEAD, f"groups/{group}?{period[1:]}")
    yield Call("Groups", ADMIN, f"usage?by=group{period}")
    yield Call("People", ADMIN, f"people?{period[1:]}")
    yield Call("Applications", ADMIN, f"applications?{period[1:]}")
    for caller, scope in ((user, f"&user={user}"), (LEAD, f"&group={group}"), (ADMIN, "")):
        yield from job_calls(caller, period + scope)


def page_calls(site: Site, last: date) -> list[Call]:
    """Each page with a period is asked for 30 days, for a year that opens in mid-month, and for all time."""
    user, group = heaviest(site, "user"), heaviest(site, "account")
    job = json.loads(site.fetch(f"jobs?user={user}&limit=1&state=COMPLETED&arrays=tasks"))["rows"][0]
    year_ends = (last - timedelta(days=15)).replace(day=15)
    return [
        *period_calls(user, group, f"&from={last - timedelta(days=29)}&to={last}", ["day"]),
        *period_calls(user, group, f"&from={year_ends - timedelta(days=364)}&to={year_ends}", ["day", "week", "month"]),
        *period_calls(user, group, "", ["week", "month"]),
        *(Call("Any", caller, "me") for caller in (user, LEAD, ADMIN)),
        Call("Job", user, f"jobs/{job['id']}"),
        Call("Advice", user, "advice?limit=100"),
        Call("Advice", LEAD, f"advice?group={group}&limit=100"),
        Call("Compare", user, f"compare?name={job['name']}"),
        Call("Queues", user, "partitions"),
        Call("Queues, record", user, "track-record"),
        Call("Partition", user, "partitions/short-cpu"),
        Call("Plan", user, "wait?cpus=8&time=4:00:00&include=planner"),
        Call("Guides", user, "guides"),
        Call("Storage", user, "quotas"),
        Call("Groups", ADMIN, "groups"),
        Call("Support", ADMIN, "advice?show=support&limit=20"),
        Call("Status", ADMIN, "status"),
    ]
