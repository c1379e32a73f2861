"""The documented figures, computed the slow and obvious way from runs that are already merged."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from fractions import Fraction

HOURS = ("wall_hours", "cpu_hours", "gpu_hours", "node_hours", "billing_hours")
OUTCOMES = {
    "COMPLETED": "jobs_completed",
    "FAILED": "jobs_failed",
    "CANCELLED": "jobs_cancelled",
    "TIMEOUT": "jobs_timed_out",
    "OUT_OF_MEMORY": "jobs_out_of_memory",
}
SUMS = (
    *HOURS, *OUTCOMES.values(), "wait_hours", "submit_wait_hours",
    "jobs_submitted", "jobs_started", "jobs_ended", "jobs_never_started",
)  # fmt: skip


@dataclass(frozen=True)
class Run:
    raw_id: int
    array_id: int
    task: int
    user: str
    account: str
    partition: str
    state: str
    submit: int
    eligible: int
    start: int
    end: int
    elapsed: int
    cpus: int
    nodes: int
    billing: int
    gpus: dict
    cpu_used: int
    last: bool


def day_of(moment, zone):
    return datetime.fromtimestamp(moment, zone).date()


def days_of(run, zone):
    """Each day on which the run ran, with its share of Elapsed in hours."""
    end = run.start + run.elapsed if run.end is None else run.end
    moment = run.start
    while moment < end:
        day = day_of(moment, zone)
        midnight = int(datetime.combine(day + timedelta(days=1), time(), zone).timestamp())
        yield day, Fraction(run.elapsed, 3600) * (min(end, midnight) - moment) / (end - run.start)
        moment = midnight


def contributions(run, zone):
    """What the run adds, as (day, figure, amount)."""
    if run.last:
        yield day_of(run.submit, zone), "jobs_submitted", 1
    if run.start is None:
        if run.end is not None:
            yield day_of(run.end, zone), "jobs_never_started", 1
        return

    for day, hours in days_of(run, zone):
        for figure, amount in zip(HOURS, (1, run.cpus, sum(run.gpus.values()), run.nodes, run.billing)):
            yield day, figure, hours * amount
    yield day_of(run.start, zone), "wait_hours", Fraction(run.start - run.eligible, 3600)
    yield day_of(run.start, zone), "submit_wait_hours", Fraction(run.start - run.submit, 3600)
    if run.last:
        yield day_of(run.start, zone), "jobs_started", 1
    if run.last and run.end is not None:
        yield day_of(run.end, zone), "jobs_ended", 1
        yield day_of(run.end, zone), OUTCOMES[run.state], 1


def key_of(key, run, day):
    if key == "week":
        return "{}-W{:02}".format(*day.isocalendar())
    formats = {"day": "%Y-%m-%d", "month": "%Y-%m", "year": "%Y"}
    return day.strftime(formats[key]) if key in formats else getattr(run, key)


def usage(runs, zone, keys):
    """The figures that are not zero, as {(values of the keys, figure): amount}."""
    cells = Counter()
    users = defaultdict(set)
    for run in runs:
        for day, figure, amount in contributions(run, zone):
            row = tuple(key_of(key, run, day) for key in keys)
            cells[row, figure] += amount
            if figure in ("wall_hours", "jobs_started"):
                users[row].add(run.user)
    cells.update({(row, "users"): len(names) for row, names in users.items()})
    return {cell: float(amount) for cell, amount in cells.items() if amount}


def gpu_hours_by_type(runs):
    hours = Counter()
    for run in runs:
        for gpu_type, count in run.gpus.items():
            hours[gpu_type] += count * run.elapsed / 3600
    return {gpu_type: amount for gpu_type, amount in hours.items() if amount}


def cpu_efficiency(runs):
    measured = [run for run in runs if run.start is not None and run.end is not None]
    return sum(run.cpu_used for run in measured) / sum(run.elapsed * run.cpus for run in measured)
