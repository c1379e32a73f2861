"""What the tests of faults share. They run in a short form, and in full with QUIPU_FAULTS=full."""

import contextlib
import itertools
import os
import random
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

from .paths import CHECKOUT
from .process import PATIENCE, assert_no_defect, environment, is_alive, wait_for

IS_FULL = os.environ.get("QUIPU_FAULTS") == "full"
SUMS = ("usage_day", "usage_month", "usage_year", "partition_day", "name_month", "node_month", "listed_day")


def moments(seed, short=3, has_hit=lambda: True):
    """Shares of a command's time, one from each equal part of it and a little more.

    That time may have been taken while the machine was busier. So ever earlier moments follow until one has hit.
    """
    count, rng = 100 if IS_FULL else short, random.Random(seed)
    yield from (1.1 * (part + rng.random()) / count for part in range(count))
    yield from itertools.takewhile(lambda _: not has_hit(), (0.7**step for step in range(2, 14)))


def duration_of(action):
    """Only to know when to strike."""
    began = time.monotonic()
    action()
    return time.monotonic() - began


def start(site, *arguments):
    return subprocess.Popen(
        site.command(*arguments), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, env=environment()
    )


def strike(process, after, blow):
    """Calls `blow` so many seconds into a process, and returns its status and its messages."""
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(after)
    blow()
    messages = process.communicate(timeout=PATIENCE)[1] or ""
    assert_no_defect(messages)
    return process.returncode, messages


def overlapping_exports(folder, jobs, *options):
    """Two files of one history. The second repeats some jobs of the first, and gives the end of others."""
    tool = [sys.executable, CHECKOUT / "tools" / "make_history.py", f"--jobs={jobs}", "--users=50", *options]
    header, *rows = subprocess.run(tool, check=True, capture_output=True, text=True).stdout.splitlines()
    columns = header.split("|")

    def still_running(row):
        cells = dict(zip(columns, row.split("|")))
        running = {"State": "RUNNING", "End": "Unknown", "Elapsed": "00:00:00", "TotalCPU": "00:00:00"}
        return row if cells["Start"] == "None" else "|".join({**cells, **running}.values())

    some, more, most = jobs // 20, jobs // 10, jobs // 5
    pieces = {"first.txt": [*rows[:more], *map(still_running, rows[more:most])], "second.txt": rows[some:]}
    for name, lines in pieces.items():
        (folder / name).write_text("\n".join([header, *lines]) + "\n")
    return [folder / name for name in pieces]


def stored(server, database, tables=("stored_run", *SUMS)):
    """A digest of each table, whatever the order of its rows."""
    digest = "(SELECT count(*) || ':' || coalesce(sum(hashtextextended(t::text, 0)), 0) FROM {} AS t)"
    return server.sql("SELECT " + ", ".join(map(digest.format, tables)), database=database)


def wait_for_writers(server, database):
    """A COMMIT that was sent is carried out even if its sender is dead."""
    others = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'quipu'"
    wait_for(lambda: server.sql(others, database=database) == "0", "the server to notice")


def assert_sums_equal_a_rebuild(site, server, database):
    kept = stored(server, database, SUMS)
    site.run("db", "rebuild")
    assert stored(server, database, SUMS) == kept


def processes_of(server):
    """The first is the postmaster."""
    first = int((server.data / "postmaster.pid").read_text().split()[0])
    return [first, *map(int, Path(f"/proc/{first}/task/{first}/children").read_text().split())]


def kill(pids):
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    wait_for(lambda: not any(map(is_alive, pids)), "them to die")


@contextlib.contextmanager
def repeating(action, threads=1):
    """Calls it over and over in the background. Yields the list of what it returns."""
    results, failures, done = [], [], threading.Event()

    def repeat():
        try:
            while not done.is_set():
                results.append(action())
        except Exception as failure:
            failures.append(failure)

    started = [threading.Thread(target=repeat) for _ in range(threads)]
    for thread in started:
        thread.start()
    try:
        yield results
    finally:
        done.set()
        for thread in started:
            thread.join()
    assert not failures


def wait_for_more(results, count=5):
    goal = len(results) + count
    wait_for(lambda: len(results) >= goal, "more answers")
