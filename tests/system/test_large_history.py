"""100,000 jobs from tools/make_history.py, against the exact totals that it keeps."""

import json
import random
import re
import subprocess
import sys

import pytest

from harness.figures import counts
from harness.paths import CHECKOUT

JOBS = 100_000


@pytest.fixture(scope="module", params=[[], ["--steps"]], ids=["without steps", "with steps"])
def history(request, open_site):
    """A site that holds the history, the file that it came from, and the tool's totals."""
    with open_site() as site:
        path, totals = site.folder / "history.txt", site.folder / "totals.json"
        tool = [sys.executable, CHECKOUT / "tools" / "make_history.py", f"--jobs={JOBS}", *request.param]
        subprocess.run([*tool, "--output", path, "--totals", totals], check=True)
        assert counts(site.load(path)) == (JOBS, 0, 0, 0)
        yield site, path, json.loads(totals.read_text())


def exact(row):
    return row["jobs_ended"], round(row["cpu_hours"] * 3600), round((row["gpu_hours"] or 0) * 3600)


def expected(cell):
    return cell["jobs_started"], cell["cpu_seconds"], cell["gpu_seconds"]


def by_month_and_name(site):
    usage = site.usage(by="month,account,partition")
    return usage["total"], {(row["month"], row["account"], row["partition"]): row for row in usage["rows"]}


def test_the_totals_are_exact_to_the_second(history):
    site, _, totals = history
    assert site.total()["jobs_submitted"] == totals["total"]["jobs"] == JOBS
    assert exact(site.total()) == expected(totals["total"])
    assert site.figure_by("jobs_submitted", "account") == {
        account: cell["jobs"] for account, cell in totals["by_account"].items()
    }

    actual = {(row["account"], row["year"]): exact(row) for row in site.usage(by="account,year")["rows"]}
    assert {key: cell for key, cell in actual.items() if any(cell)} == {
        (account, year): expected(cell)
        for account, years in totals["by_account_year"].items()
        for year, cell in years.items()
        if any(expected(cell))
    }


def test_importing_it_again_changes_nothing(history):
    site, path, _ = history
    before = by_month_and_name(site)
    assert counts(site.load(path)) == (0, 0, JOBS, 0)
    assert by_month_and_name(site) == before


def test_shuffled_overlapping_pieces_give_the_same_figures(history, site):
    whole, path, _ = history
    header, _, body = path.read_text().partition("\n")
    records = re.findall(r"(?m)^[\d_]+\|.*\n(?:[\d_]+\..*\n)*", body)
    random.Random(1).shuffle(records)
    bounds = [(60_000, JOBS), (0, 40_000), (30_000, 70_000)]
    pieces = [site.write(header + "\n" + "".join(records[first:last])) for first, last in bounds]

    summaries = site.run("import", "jobs", *pieces, "--format=json").json["rows"]
    assert list(map(counts, summaries)) == [(40_000, 0, 0, 0), (40_000, 0, 0, 0), (20_000, 0, 20_000, 0)]
    assert by_month_and_name(site) == by_month_and_name(whole)
