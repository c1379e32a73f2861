"""The query that answers are measured against: a year by account, summed from the floor's table of jobs."""

from __future__ import annotations

import contextlib
import itertools
import subprocess
from collections.abc import Callable, Iterator

from bench_site import Site, medians_in_turn

SETTINGS = ("RESET ALL", "SET jit = off; SET work_mem = '64MB'; SET parallel_tuple_cost = 0.01")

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
    """On an open connection, at the faster of PostgreSQL's settings and ours. It gives each account's CPU seconds."""
    with session(site, year, SETTINGS[0]) as usual, session(site, year, SETTINGS[1]) as ours:
        seconds = medians_in_turn([usual, ours], 3)
        yield usual if seconds[0] < seconds[1] else ours
