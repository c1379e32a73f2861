"""Other sites' real accounting. These tests skip where the reference data is absent."""

import csv

import pytest

from harness.figures import assert_has, counts
from harness.paths import reference

SONAR_COLUMNS = (
    "JobID,JobIDRaw,User,Account,State,Start,End,AveCPU,AveDiskRead,AveDiskWrite,AveRSS,AveVMSize,ElapsedRaw,"
    "ExitCode,Layout,MaxRSS,MaxVMSize,MinCPU,ReqCPUS,ReqMem,ReqNodes,Reservation,Submit,Suspended,SystemCPU,"
    "TimelimitRaw,UserCPU,NodeList,Partition,AllocTRES,Priority,JobName"
)


@pytest.fixture(scope="module")
def phillips(module_site):
    assert counts(module_site.load(reference("sacct/xdmod-phillips.log"))) == (4285, 0, 0, 0)
    return module_site


def assert_gives_xdmods_figures(usage):
    actual = {"all": usage()["total"]}
    for key in ("day", "month"):
        actual.update({row[key]: row for row in usage(by=key)["rows"]})

    with reference("sacct/xdmod-phillips.expected.tsv").open() as file:
        expected = {row.pop("period"): row for row in csv.DictReader(file, delimiter="\t")}
    assert len(expected) == 14
    for period, cells in expected.items():
        for figure, text in cells.items():
            assert actual[period][figure] == pytest.approx(float(text), abs=0.0000501), (period, figure)


def test_the_command_gives_xdmods_published_figures(phillips):
    assert_gives_xdmods_figures(phillips.usage)


def test_the_api_gives_xdmods_published_figures(phillips):
    service = phillips.serve()
    assert_gives_xdmods_figures(lambda **parameters: service.json("usage", **parameters))


@pytest.mark.parametrize(
    "name, runs, cpu_seconds",
    [
        ("sacct/slurm2sql-1.txt", 2, 2 * 12805 + 17),
        ("sacct/slurm2sql-2.txt", 2, 2 * 12805 + 17),
        ("sacct/gcm-output-invalid-utf8.txt", 2, 99 + 7212),
        # One of its two runs is there three times, with a line break and bars in SubmitLine.
        ("sacct/gcm-multiple-multiline.txt", 2, 12288 * 79396 + 2048 * 87356),
        ("sacct-json/clockwork-1.json", 2, 4 * (20615 + 86307)),
        ("sacct-json/slurmweb-24.05-v0.0.41-completed.json", 1, 1),
        ("sacct-json/slurmweb-24.05-v0.0.41-pending.json", 1, 0),
        ("sacct-json/slurmweb-24.05-v0.0.41-running.json", 1, 88),
        ("sacct-json/slurmweb-25.11-v0.0.44-completed.json", 1, 4 * 30),
        ("sacct-json/slurmweb-25.11-v0.0.44-gpus-multi-types.json", 1, 1),
        ("sacct-json/slurmweb-25.11-v0.0.44-pending.json", 1, 0),
        ("sacct-json/slurmweb-25.11-v0.0.44-running.json", 1, 72),
    ],
)
def test_a_real_export_imports_whole(site, name, runs, cpu_seconds):
    assert_has(site.load(reference(name)), new=runs, rejected=0)
    assert site.total()["cpu_hours"] * 3600 == pytest.approx(cpu_seconds)


def test_a_pending_record_with_a_start_time_is_not_charged(site):
    site.load(reference("sacct-json/slurmweb-24.05-v0.0.41-gpus-multi-types.json"))
    assert_has(site.job(4)["job"], state="PENDING", cpu_hours=0)


def test_a_real_export_of_only_steps_says_so(site):
    result = site.run("import", "jobs", reference("sacct/gcm-running-output.txt"))
    assert "step" in result.stderr
    assert site.jobs() == []


def test_a_headerless_export_in_local_time_imports(site):
    path = reference("sacct/sonar-fox-2024.txt")
    summary = site.load(path, "--columns", SONAR_COLUMNS, "--timezone=Europe/Oslo")

    rows = [dict(zip(SONAR_COLUMNS.split(","), line.split("|"))) for line in path.read_text().splitlines()]
    runs = [row for row in rows if row["User"]]
    assert counts(summary) == (len(runs), 0, 0, 0)
    cpu_seconds = sum(int(run["ElapsedRaw"]) * int(run["ReqCPUS"]) for run in runs)
    assert site.total()["cpu_hours"] * 3600 == pytest.approx(cpu_seconds)
    assert_has(site.job(973821)["job"], start="2024-11-13T10:08:00+00:00", time_limit_s=400 * 60)
