"""The calls that the pages make about jobs, for the heaviest user, the lead of the heaviest account, and an admin."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from bench_site import Site

LEAD, ADMIN = "lead", "admin"
SORTS = ("-cpu_hours", "-gpu_hours", "-elapsed_s", "-wait_s", "-cpus", "cpu_efficiency", "-id")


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
    yield Call("Jobs", caller, f"jobs?{scope}&limit=50")
    yield Call("Jobs, totals", caller, f"usage?{scope}")
    yield Call("Jobs, by state", caller, f"jobs?{scope}&limit=50&state=TIMEOUT")
    yield Call("Jobs, by name", caller, f"jobs?{scope}&limit=50&name=not_found")
    for sort in SORTS:
        yield Call("Jobs, sorted", caller, f"jobs?{scope}&limit=50&sort={sort}")


def period_calls(user: str, group: str, period: str, step: str) -> Iterator[Call]:
    chart = f"summary?{period}&figure=cpu_hours&step={step}"
    yield Call("Overview", user, f"{chart}&user={user}&stack=partition&rank=partition&include=quota,advice")
    yield Call("Overview, jobs", user, f"jobs?{period}&user={user}&limit=5&include=queue")
    yield Call("Group", LEAD, f"{chart}&group={group}&stack=user&rank=partition,user&include=advice")
    yield Call("Group, members", LEAD, f"groups/{group}?{period}")
    yield Call("Cluster", ADMIN, f"{chart}&stack=partition&rank=user,group,partition")
    yield Call("Groups", ADMIN, f"usage?{period}&by=group")
    yield Call("People", ADMIN, f"people?{period}")
    yield Call("Utilisation", ADMIN, f"utilisation?{period}&by={step}&include=partitions")
    yield Call("Applications", ADMIN, f"applications?{period}")
    for caller, scope in ((user, f"&user={user}"), (LEAD, f"&group={group}"), (ADMIN, "")):
        yield from job_calls(caller, period + scope)


def page_calls(site: Site, last: date) -> list[Call]:
    """Each page with a period is asked for the last 30 days, its default, and for the last 12 months at each step."""
    user, group = heaviest(site, "user"), heaviest(site, "account")
    job = json.loads(site.fetch(f"jobs?user={user}&limit=1&state=COMPLETED&arrays=tasks"))["rows"][0]
    year_begins = (last.replace(day=1) - timedelta(days=320)).replace(day=1)
    year = f"from={year_begins}&to={last}"
    return [
        *period_calls(user, group, f"from={last - timedelta(days=29)}&to={last}", "day"),
        *period_calls(user, group, year, "month"),
        *(call for step in ("week", "day") for call in period_calls(user, group, year, step)
          if f"={step}&" in call.target),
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
