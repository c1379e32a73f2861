"""What an import says and how it exits, above all when something is wrong."""

import contextlib
import gzip
import os
import pty
import re
import subprocess

import pytest

from harness.figures import assert_has, counts, ids
from harness.process import PATIENCE, assert_no_defect, environment
from harness.sacct import D, job, on, step, table


def many(count):
    return table([job(number) for number in range(1, count + 1)])


def test_the_summary_counts_runs_and_gives_the_days_covered(site):
    site.load([job(1), job(2, End="Unknown", Elapsed="00:10:00", State="RUNNING")])
    summary = site.load([job(1), step("1.batch"), job(2), job(3, **on("2024-07-01")), job("x")], status=3)
    assert_has(summary, new=1, rejected=1, first_day="2024-05-06", last_day="2024-07-01")
    assert summary["updated"] >= 1 and summary["updated"] + summary["unchanged"] == 2


def test_the_summary_for_people_is_on_stdout(site):
    result = site.run("import", "jobs", site.write([job(1)], "may.txt"))
    for word in ("may.txt", "new", "updated", "unchanged", "rejected", "2024-05-06"):
        assert word in result.stdout.lower()


def test_the_summary_says_what_the_columns_cannot_tell(site):
    poor = " ".join(site.load([job(1, AllocTRES=None)])["notes"])
    assert "efficiency" in poor and "GPU" in poor

    used = {"AllocTRES": "cpu=4,gres/gpu=1", "TotalCPU": "01:00:00", "MaxRSS": "1G"}
    assert "efficiency" not in " ".join(site.load([job(2, **used), step("2.batch", **used)])["notes"])


@pytest.mark.parametrize(
    "columns, cause",
    [
        ({"JobID": "twelve"}, "JobID"),
        ({"JobID": "99999999999999999999999"}, "JobID"),
        ({"JobID": "5_[9-"}, "JobID"),
        ({"User": ""}, "User"),
        ({"Submit": "yesterday"}, "Submit"),
        ({"Submit": "2024-02-30T09:00:00"}, "Submit"),
        ({"Start": D + "25:00:00"}, "Start"),
        ({"End": D + "09:30:00"}, "End"),
        ({"Elapsed": "an hour"}, "Elapsed"),
        ({"NCPUS": "-4"}, "CPUS"),
    ],
    ids=str,
)
def test_a_bad_row_is_named_with_its_file_line_and_cause(site, columns, cause):
    # The line break before it checks that lines are counted, not records.
    path = site.write([job(1, JobName="two\nlines"), job(2, **columns), job(3)], "mixed.txt")
    (complaint,) = re.findall(r"mixed\.txt:(\d+): (.*)", site.run("import", "jobs", path, status=3).stderr)
    assert complaint[0] == "4" and cause.lower() in complaint[1].lower()
    assert sorted(ids(site.jobs())) == ["1", "3"]


def test_a_last_row_that_was_cut_short_is_rejected(site):
    assert counts(site.load(many(3)[:-40], status=3)) == (2, 0, 0, 1)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(b"", id="empty"),
        pytest.param(b"\n\n", id="blank"),
        pytest.param(many(1).partition("\n")[0] + "\n", id="header only"),
        pytest.param([job("x"), job("y")], id="every row bad"),
        pytest.param('{"meta": {}, "jobs": [], "errors": []}', id="no jobs in JSON"),
        pytest.param("sacct: error: Problem talking to the database\n", id="an error message"),
        pytest.param(bytes(range(256)) * 8, id="binary"),
        pytest.param(gzip.compress(many(5000).encode())[:-200], id="cut gzip"),
    ],
)
def test_an_import_of_nothing_fails_and_changes_nothing(site, content):
    site.load([job(9000)])
    assert "suspect.txt" in site.refusal(site.write(content, "suspect.txt"))
    assert ids(site.jobs()) == ["9000"]
    assert site.total()["cpu_hours"] == 4


def test_a_file_of_only_steps_warns(site):
    assert "step" in site.run("import", "jobs", site.write([step("1.batch")])).stderr


@pytest.mark.parametrize("name", ["absent.txt", "."])
def test_a_file_that_cannot_be_read_is_named(site, name):
    assert str(site.folder / name) in site.refusal(site.folder / name)


@pytest.mark.parametrize(
    "dropped", [["JobID"], ["User"], ["Submit"], ["Start"], ["End", "Elapsed"], ["NCPUS", "AllocTRES"]], ids=str
)
def test_a_missing_column_is_named_before_the_command_that_exports_it(site, dropped):
    cause, _, remedy = site.refusal([job(1, **dict.fromkeys(dropped))]).partition("sacct -")
    assert dropped[0] in cause
    assert all(column in remedy for column in ("JobID", "User", "Submit", "Start", "End"))


def test_each_file_stands_or_falls_alone(site):
    paths = [site.write([job(1)]), site.write(b"", "empty.txt"), site.write([job(2)])]
    assert "empty.txt" in site.run("import", "jobs", *paths, status=3).stderr
    assert sorted(ids(site.jobs())) == ["1", "2"]


def test_a_record_over_1_mib_is_refused_by_that_limit(site):
    assert "1 MiB" in site.refusal([job(1), job(2, JobName="x" * (1 << 20))])
    assert site.jobs() == []


def test_a_record_just_under_the_limit_is_read(site):
    assert counts(site.load([job(1, SubmitLine="x" * 1_000_000), job(2)])) == (2, 0, 0, 0)


def test_progress_is_shown_only_on_a_terminal(site, other_site):
    path = site.write(many(30_000))
    assert "\r" not in other_site.run("import", "jobs", path).stderr

    screen, terminal = pty.openpty()
    command = site.command("import", "jobs", path)
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment(TERM="xterm"))
    os.close(terminal)
    shown = b""
    # Linux reports the end of a terminal as an error.
    with open(screen, "rb", buffering=0) as reader, contextlib.suppress(OSError):
        while chunk := reader.read(4096):
            shown += chunk
    stdout, _ = process.communicate(timeout=PATIENCE)

    assert_no_defect(shown.decode())
    assert process.returncode == 0
    assert re.search(rb"\r[^\n]*\d", shown), shown
    assert b"\r" not in stdout
