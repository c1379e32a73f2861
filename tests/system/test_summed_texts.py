"""Applications take whole months from sums, and the rest of a period from the runs. That must change no figure."""

import random
from collections import defaultdict
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from harness.faults import assert_sums_equal_a_rebuild
from harness.sacct import duration, job
from harness.site import options
from harness.storage import site_file

ZONE = ZoneInfo("Europe/Prague")
FIRST_DAY, DAYS = date(2024, 1, 1), 150
# The last is too long for an index, and does not compress.
NAMES = ["a1", "A2", 'b "{x}\\', "", "c" + random.Random(0).randbytes(3000).hex()]


def midnight(day):
    return int(datetime(day.year, day.month, day.day, tzinfo=ZONE).timestamp())


def random_runs():
    chance = random.Random(1)
    for number in range(1, 301):
        start = midnight(FIRST_DAY) + 3600 * chance.randrange(24 * DAYS)
        yield {"number": number, "name": chance.choice(NAMES), "user": f"u{chance.randrange(60)}", "start": start,
               "seconds": 3600 * chance.choice([0, 1, 24, 900]), "cpus": chance.randint(1, 8), "gpus": number % 3}


def row_of(run, **changes):
    columns = {"JobName": run["name"], "User": run["user"], "Submit": run["start"], "Start": run["start"],
               "End": run["start"] + run["seconds"], "Elapsed": duration(run["seconds"]), "NCPUS": run["cpus"],
               "AllocTRES": f"cpu={run['cpus']},gres/gpu={run['gpus']}", "NodeList": f"n{run['number'] % 7}"}
    return job(run["number"], **columns | changes)


@pytest.fixture(scope="module")
def site(module_site):
    """Half of the runs were first seen running, under another name and on another node."""
    module_site.configure(site={"timezone": ZONE.key})
    site_file(module_site, "applications.csv", "application,pattern\nA,a*\nB,b*\nC,?*\n")
    running = {"State": "RUNNING", "End": "Unknown", "Elapsed": "00:00:00", "JobName": "b0", "NodeList": "n0"}
    module_site.load([row_of(run, **running) for run in random_runs() if run["number"] % 2 and run["name"]])
    module_site.load([*map(row_of, random_runs())])
    return module_site


def periods():
    chance = random.Random(2)
    yield from [(None, None), (date(2024, 3, 2), None), (None, date(2024, 3, 30))]
    yield date(2024, 2, 1), date(2024, 3, 31)
    for _ in range(12):
        yield sorted(FIRST_DAY + timedelta(days=chance.randrange(DAYS)) for _ in range(2))


@pytest.mark.parametrize("first,last", periods(), ids=str)
def test_applications_agree_with_a_count_of_every_run(site, first, last):
    opens, closes = midnight(first or FIRST_DAY), midnight((last or date(2030, 1, 1)) + timedelta(days=1))
    expected, users = defaultdict(float), set()
    for run in random_runs():
        hours = max(0, min(run["start"] + run["seconds"], closes) - max(run["start"], opens)) / 3600
        started, application = opens <= run["start"] < closes, run["name"][:1].upper() or None
        if started or hours:
            expected[application, "jobs"] += started
            expected[application, "cpu_hours"] += hours * run["cpus"]
            expected[application, "gpu_hours"] += hours * run["gpus"]
            expected[application, "users"] += (application, run["user"]) not in users
            users.add((application, run["user"]))
    period = {name: day for name, day in (("from", first), ("to", last)) if day}
    rows = site.run("applications", "--format=json", *options(period)).json["rows"]
    figures = ("jobs", "cpu_hours", "gpu_hours", "users")
    assert {(row["application"], name): row[name] for row in rows for name in figures} == pytest.approx(dict(expected))


def test_the_sums_kept_by_imports_equal_rebuilt_ones(site, postgres):
    assert_sums_equal_a_rebuild(site, postgres, site.database)
