"""The query that answers are measured against: a year by account, summed from the floor's table of jobs."""

from __future__ import annotations

import contextlib
import itertools
import subprocess
from collections.abc import Callable, Iterator

from bench_site import Site, medians_in_turn

OURS = "SET jit = off; SET work_mem = '64MB'; SET parallel_tuple_cost = 0.01"
WORKERS = "SET max_parallel_workers_per_gather = 2"
SETTINGS = (f"RESET ALL; {WORKERS}", OURS, f"{OURS}; {WORKERS}")

QUERY = """
    SELECT account, count(*) FILTER (WHERE ended < closes), count(DISTINCT login),
           sum(cpus * seconds)::bigint, sum(gpus * seconds)::bigint
    FROM floor_jobs,
         (VALUES (timestamptz '{year}-01-01 00:00Z', timestamptz '{after}-01-01 00:00Z')) AS year (opens, closes),
         LATERAL (SELECT date_part('epoch', least(ended, closes) - greatest(started, opens)) AS seconds) AS clipped
    WHERE ended >= opens AND started < closes
    GROUP BY account"""

Baseline = Callable[[], dict[str, int]]


@contextlib.contextmanager
def session(site: Site, year: int, settings: str) -> Iterator[Baseline]:
    command = ["psql", "-XqAt", "-v", "ON_ERROR_STOP=1", "-d", site.url("floor")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as psql:
        def ask() -> dict[str, int]:
            assert psql.stdin and psql.stdout
            psql.stdin.write(f"{settings}; {QUERY.format(year=year, after=year + 1)};\n\\echo\n")
            rows = [line.split("|") for line in itertools.takewhile(str.strip, psql.stdout)]
            return {row[0]: int(row[3]) for row in rows}

        yield ask


@contextlib.contextmanager
def open_baseline(site: Site, year: int) -> Iterator[Baseline]:
    """On an open connection, at the fastest of the settings. It gives each account's CPU seconds."""
    with contextlib.ExitStack() as stack:
        sessions = [stack.enter_context(session(site, year, settings)) for settings in SETTINGS]
        seconds = medians_in_turn([*sessions], 3)
        yield sessions[seconds.index(min(seconds))]
