"""sacct's text in each layout, with any choice and order of columns."""

import gzip
import random

import pytest

from harness.figures import assert_has, counts, ids
from harness.sacct import D, PENDING, columns_of, fixed_width, job, step, table

TRES = "billing=6,cpu=4,gres/gpu=1,mem=8G,node=1"
ROWS = [
    job(1, Account="bio", AllocTRES=TRES, JobName="two words", TotalCPU="02:00:00"),
    step("1.batch", Account="bio", AllocTRES=TRES, TotalCPU="02:00:00", MaxRSS="2048M"),
    job("2_7", User="bo", Account="", NCPUS=2, AllocTRES="cpu=2,node=1", State="CANCELLED by 1001"),
    job(3, Account="bio", **PENDING),
]
WIDTHS = {
    "JobID": 12, "JobName": 10, "User": 9, "Account": 10, "Submit": 19, "Start": 19, "End": 19, "Elapsed": 10,
    "NCPUS": 10, "AllocTRES": 45, "TotalCPU": 10, "MaxRSS": 10, "State": 20,
}  # fmt: skip

XDMOD_ROW = {
    "jobid": "5", "jobidraw": "5", "cluster": "tern", "partition": "short", "qos": "high", "account": "bio",
    "group": "staff", "gid": "50", "user": "ada", "uid": "1000", "submit": D + "09:00:00",
    "eligible": D + "09:30:00", "start": D + "10:00:00", "end": D + "11:00:00", "elapsed": "01:00:00",
    "exitcode": "0:0", "state": "COMPLETED", "nnodes": "1", "ncpus": "4", "reqcpus": "4", "reqmem": "8G",
    "reqtres": TRES, "alloctres": TRES, "timelimit": "02:00:00", "nodelist": "n1", "jobname": "a|b",
}  # fmt: skip


def assert_holds_the_rows(site):
    assert_has(site.total(), jobs_submitted=3, jobs_ended=2, jobs_cancelled=1, cpu_hours=6, gpu_hours=1)
    assert_has(site.job(1)["job"], name="two words", account="bio", max_rss_mib=2048, cpu_efficiency=0.5)


@pytest.mark.parametrize("trailing", [False, True], ids=["-P", "-p"])
@pytest.mark.parametrize("delimiter", ["|", "|#", "^|^", "\x1f", "\t", ";"])
def test_the_delimiter_is_recognised_from_the_header(site, delimiter, trailing):
    site.load(table(ROWS, delimiter=delimiter, trailing=trailing))
    assert_holds_the_rows(site)


def test_commas_may_be_the_delimiter_although_tres_holds_them(site):
    site.load(table(ROWS, delimiter=","))
    assert_holds_the_rows(site)


@pytest.mark.parametrize("seed", range(4))
def test_columns_come_in_any_order_and_among_unknown_ones(site, seed):
    columns = columns_of(ROWS) + ["AssocID", "NotInventedYet"]
    random.Random(seed).shuffle(columns)
    site.load(table(ROWS, columns))
    assert_holds_the_rows(site)


@pytest.mark.parametrize("layout", [{}, {"trailing": True}, {"delimiter": "@@"}], ids=str)
def test_a_file_without_a_header_is_read_by_the_given_columns(site, layout):
    arguments = ["--delimiter", layout["delimiter"]] if "delimiter" in layout else []
    site.load(table(ROWS, header=False, **layout), "--columns", ",".join(columns_of(ROWS)).lower(), *arguments)
    assert_holds_the_rows(site)


def test_a_file_without_a_header_or_columns_asks_for_them(site):
    assert "--columns" in site.refusal(table(ROWS, header=False))


def test_fixed_width_is_sliced_by_its_rule(site):
    site.load(fixed_width(ROWS, WIDTHS))
    assert_holds_the_rows(site)


def test_fixed_width_survives_an_editor_that_trims_lines(site):
    site.load("".join(line.rstrip() + "\r\n" for line in fixed_width(ROWS, WIDTHS).splitlines()))
    assert_holds_the_rows(site)


def test_fixed_width_without_a_header_is_sliced_by_the_given_widths(site):
    columns = ",".join(f"{name}%{width}" for name, width in WIDTHS.items())
    site.load(fixed_width(ROWS, WIDTHS, header=False), "--columns", columns)
    assert_holds_the_rows(site)


def test_a_column_that_is_not_read_has_sacct_s_own_width_too(site):
    unread = {"AssocID": 7, "MaxDiskWriteNode": 16, "TRESUsageOutTot": 15}
    columns = ",".join([*unread, *(f"{name}%{width}" for name, width in WIDTHS.items())])
    site.load(fixed_width(ROWS, {**unread, **WIDTHS}, header=False), "--columns", columns)
    assert_holds_the_rows(site)


def test_a_state_that_fixed_width_cut_is_still_known(site):
    rows = [job(1, State="CANCELLED by 1001"), job(2, State="OUT_OF_MEMORY")]
    site.load(fixed_width(rows, {**WIDTHS, "State": 10}))
    assert_has(site.total(), jobs_cancelled=1, jobs_out_of_memory=1)


def test_a_step_whose_id_was_cut_is_still_a_step(site):
    assert counts(site.load(fixed_width([job(99999999), step("99999999.batch")], WIDTHS))) == (1, 0, 0, 0)


def test_a_task_whose_id_was_cut_is_rejected_rather_than_guessed(site):
    summary = site.load(fixed_width([job(1), job("99999999_9999")], WIDTHS), status=3)
    assert counts(summary) == (1, 0, 0, 1)


@pytest.mark.parametrize("with_qos", [True, False])
def test_xdmods_form_is_recognised_without_a_header(site, with_qos):
    row = {name: value for name, value in XDMOD_ROW.items() if with_qos or name != "qos"}
    site.load(table([{**row, "jobid": "4", "jobidraw": "4", "jobname": "first"}, row], header=False))
    assert_has(site.job(5)["job"], cluster="tern", account="bio", user="ada", name="a|b", wait_s=1800, gpus=1)


def test_exports_joined_with_cat_keep_no_header_as_a_job(site):
    assert counts(site.load(table([job(1)]) + table([job(2)]))) == (2, 0, 0, 0)
    assert [row["name"] for row in site.jobs()] == ["sim", "sim"]


@pytest.mark.parametrize("encode", [bytes, gzip.compress], ids=["plain", "gzip"])
def test_standard_input_is_read(site, encode):
    site.run("import", "jobs", "-", stdin=encode(table(ROWS).encode()))
    assert_holds_the_rows(site)


def test_every_member_of_a_gzip_file_is_read(site):
    members = gzip.compress(table([job(1)]).encode()) + gzip.compress(table([job(2)], header=False).encode())
    site.load(site.write(members, "jobs.txt.gz"))
    assert sorted(ids(site.jobs())) == ["1", "2"]


@pytest.mark.parametrize(
    "columns",
    [
        {"End": None},
        {"Elapsed": None},
        {"Elapsed": None, "ElapsedRaw": 3600},
        {"State": None},
        {"JobID": None, "JobIDRaw": 1},
        {"User": None, "UID": 61234},
        {"NCPUS": None, "AllocCPUS": 4},
        {"NCPUS": None, "AllocTRES": "cpu=4"},
        {"NCPUS": None, "ReqCPUS": 4, "AllocTRES": None},
    ],
    ids=lambda columns: ",".join(name if value else f"no {name}" for name, value in columns.items()),
)
def test_one_column_can_stand_for_another(site, columns):
    site.load([job(1, **columns)])
    assert_has(site.total(), cpu_hours=4, jobs_ended=1, wait_hours=1, users=1)


def test_a_job_without_a_state_has_merely_ended(site):
    site.load([job(1, State=None)])
    assert site.job(1)["job"]["state"] == "ENDED"
    assert_has(site.total(), jobs_completed=0, jobs_other=1)


def test_a_raw_time_limit_is_in_minutes(site):
    site.load([job(1, TimelimitRaw=90)])
    assert site.job(1)["job"]["time_limit_s"] == 5400
