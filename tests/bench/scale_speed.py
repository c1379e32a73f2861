"""Times imports, answers and collections at two sizes of history, each beside its baseline in the same run.

docs/speed.md has the method. The run fails if a total is not exactly that of the history.
"""

from __future__ import annotations

import argparse
import contextlib
import functools
import json
import os
import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from baseline import open_baseline
from bench_lab import CLUSTER, Lab, temporary_lab
from bench_site import Site, expect, medians_in_turn, temporary_site
from page_calls import Call, appoint_lead, page_calls

TODAY = date.today()
YEAR = TODAY.year - 1
ROUNDS = 5
FINALISTS = 16
SMALL_IMPORTS = 3
JOBS_A_MINUTE = 20

# With these, Utilisation and Applications have the most to do.
SITE_FILES = {
    "applications.csv": "application,pattern\nBLAST,blast*\nRELION,refine3d*\nJupyter,*jupyter*\n",
    "inventory.csv": "set,nodes,count,cpus_per_node,gpus_per_node\ncpu,cpu*,64,256,0\ngpu,gpu*,64,128,8\n",
}


@dataclass
class Size:
    jobs: int
    site: Site
    figures: dict[str, float] = field(default_factory=dict)
    calls: dict[Call, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Row:
    name: str
    unit: str
    must: float
    aim: float
    value: Callable[[dict[str, float]], float]


AT_EACH_SIZE = (
    Row("First import", " F", 1.5, 1.0, lambda f: f["import"] / f["floor"]),
    Row("The same file again", " F", 0.7, 0.4, lambda f: f["again"] / f["floor"]),
    Row("The importer's peak memory", " MB", 200, 64, lambda f: f["peak_mb"]),
    Row("Disk per job", " B", 450, 300, lambda f: f["bytes_per_job"]),
    Row("A year by account, faster by", "x", 10, 30, lambda f: f["baseline"] / f["year"]),
    Row("The slowest call of a page, faster by", "x", 2, 10, lambda f: f["baseline"] / f["slowest"]),
)
LARGE_AGAINST_SMALL = (
    Row("Time per job imported", "x", 1.3, 1.0, lambda f: f["import_per_job"]),
    Row("One minute's collection", "x", 1.5, 1.0, lambda f: f["collection"]),
    Row("A page of jobs", "x", 1.5, 1.0, lambda f: f["page"]),
)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def check_totals(site: Site, expected: dict[str, int]) -> None:
    total = json.loads(site.quipu("usage", "--format=json"))["total"]
    expect("jobs", total["jobs_submitted"], expected["jobs"])
    expect("jobs that ran", total["jobs_ended"], expected["jobs_started"])
    expect("CPU seconds", round(total["cpu_hours"] * 3600), expected["cpu_seconds"])
    expect("GPU seconds", round((total["gpu_hours"] or 0) * 3600), expected["gpu_seconds"])


def time_imports(site: Site, totals: dict[str, int]) -> dict[str, float]:
    """The floor, the first import of the site's history, and the same again."""
    figures = {"floor": site.time_floor()}
    for name, outcome in (("import", "new"), ("again", "unchanged")):
        run = site.time_import()
        figures[name] = run.seconds
        figures["peak_mb"] = max(figures.get("peak_mb", 0), run.peak_mb)
        expect(f"{outcome} runs", run.summary[outcome], totals["jobs"])
        check_totals(site, totals)
    return figures


def time_imports_beside(site: Site, totals: dict[str, int]) -> dict[str, float]:
    with temporary_site() as spare:
        spare.history.symlink_to(site.history)
        return time_imports(spare, totals)


def measure_imports(size: Size, rounds: int) -> None:
    """Each round has a new server. The one with the median ratio of import to floor counts."""
    site, figures = size.site, size.figures
    say(f"{size.jobs:,} jobs: the history")
    totals = site.make_history(f"--jobs={size.jobs}", f"--until={TODAY}", f"--cluster={CLUSTER}")["total"]
    empty = int(site.sql("SELECT pg_database_size('quipu')"))
    say(f"{size.jobs:,} jobs: the floor, and two imports")
    timings = [*(time_imports_beside(site, totals) for _ in range(rounds - 1)), time_imports(site, totals)]
    timings.sort(key=lambda timing: timing["import"] / timing["floor"])
    say("The first import took " + ", ".join(f"{timing['import'] / timing['floor']:.2f} F" for timing in timings))
    figures |= timings[rounds // 2] | {"peak_mb": max(timing["peak_mb"] for timing in timings)}
    site.history.unlink()
    figures["import_per_job"] = figures["import"] / size.jobs
    # As autovacuum soon would, and as the floor's table was.
    site.sql("VACUUM ANALYZE")
    figures["bytes_per_job"] = (int(site.sql("SELECT pg_database_size('quipu')")) - empty) / size.jobs


def measure_answers(size: Size) -> None:
    """The slowest calls are timed again, in turn with the baseline."""
    say(f"{size.jobs:,} jobs: the baseline query, and the pages' calls")
    year = functools.partial(size.site.fetch, f"usage?period={YEAR}&by=account")
    calls = page_calls(size.site, TODAY - timedelta(days=1))
    fetch = {call: functools.partial(size.site.fetch, call.target, call.caller) for call in calls}
    at_first = dict(zip(fetch, medians_in_turn([*fetch.values()], 3)))
    slowest = sorted(fetch, key=lambda call: -at_first[call])[:FINALISTS]
    with open_baseline(size.site, YEAR) as baseline:
        rows: list[dict[str, Any]] = json.loads(year())["rows"]
        ours = {row["account"]: round(row["cpu_hours"] * 3600) for row in rows if row["cpu_hours"]}
        expect("CPU seconds by account", ours, {account: seconds for account, seconds in baseline().items() if seconds})
        size.figures["baseline"], size.figures["year"], *again = medians_in_turn(
            [baseline, year, *(fetch[call] for call in slowest)], 2 * ROUNDS - 1)
    size.calls = dict(zip(slowest, again))
    size.figures["slowest"] = max(again)


def compare_in_turn(sizes: list[Size], lab: Lab) -> None:
    say("A page of jobs, and collections")
    pages = medians_in_turn([functools.partial(size.site.fetch, "jobs?limit=50") for size in sizes], 20 * ROUNDS)
    minutes = []
    for _ in range(2 * ROUNDS):
        lab.submit(JOBS_A_MINUTE)
        minutes.append(medians_in_turn([functools.partial(lab.collect, size.site) for size in sizes], 1))
    for size, page, collections in zip(sizes, pages, zip(*minutes)):
        size.figures |= {"page": page, "collection": statistics.median(collections)}


def print_row(row: Row, values: list[float]) -> bool:
    """Whether each value meets the row's must."""
    met = [value <= row.must if row.aim < row.must else value >= row.must for value in values]
    cells = [f"{value:.3g}{row.unit}{'' if ok else ' MISSED'}" for value, ok in zip(values, met)]
    print(f"{row.name:<40}{row.must:>6g}{row.aim:>6g}" + "".join(f"{cell:>15}" for cell in cells))
    return all(met)


def print_table(sizes: list[Size]) -> bool:
    version = sizes[0].site.sql("SHOW server_version").split()[0]
    print(f"\n{len(os.sched_getaffinity(0))} cores, PostgreSQL {version}\n")
    print(f"{'':<40}{'Must':>6}{'Aim':>6}" + "".join(f"{size.jobs:>15,}" for size in sizes))
    met = [print_row(row, [row.value(size.figures) for size in sizes]) for row in AT_EACH_SIZE]
    small, large = sizes
    print(f"{large.jobs // small.jobs} times the jobs:")
    met += [print_row(row, [row.value(large.figures) / row.value(small.figures)]) for row in LARGE_AGAINST_SMALL]
    print("\nIn seconds:")
    for name in ("floor", "import", "again", "baseline", "year", "slowest", "collection", "page"):
        print(f"{name:<52}" + "".join(f"{size.figures[name]:>15.4g}" for size in sizes))
    for size in sizes:
        print(f"\nThe slowest calls at {size.jobs:,} jobs, and how much faster than the baseline:")
        for call, seconds in sorted(size.calls.items(), key=lambda item: -item[1]):
            print(f"{1000 * seconds:7.0f} ms{size.figures['baseline'] / seconds:6.1f}x  {call.caller:<9}{call.target}")
    return all(met)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--jobs", type=int, default=1_000_000, help="the smaller size; the other is ten times that")
    options = parser.parse_args()
    with contextlib.ExitStack() as stack:
        sizes = [Size(jobs, stack.enter_context(temporary_site())) for jobs in (options.jobs, 10 * options.jobs)]
        for size, rounds in zip(sizes, (SMALL_IMPORTS, 1)):
            measure_imports(size, rounds)
        lab = stack.enter_context(temporary_lab())
        for size in sizes:
            for name, text in SITE_FILES.items():
                (size.site.folder / name).write_text(text)
            appoint_lead(size.site)
            lab.collect(size.site)
            stack.enter_context(size.site.serving())
            measure_answers(size)
        compare_in_turn(sizes, lab)
        if not print_table(sizes):
            sys.exit("\na must is missed")


if __name__ == "__main__":
    main()
