"""Ways in which other accounting tools have misread sacct, numbered as in the project's list of them."""

import pytest

from harness.figures import assert_has, counts, ids
from harness.sacct import D, PENDING, job, on, step, table

NAME_IN_THE_MIDDLE = "JobID JobName User Submit Start End Elapsed NCPUS AllocTRES State".split()
NAME_POSITIONS = pytest.mark.parametrize("columns", [None, NAME_IN_THE_MIDDLE], ids=["last", "middle"])


@NAME_POSITIONS
@pytest.mark.parametrize("name", ["cat x | wc", "a||b|", "|ada|"])
def test_01_a_bar_in_a_name_shifts_no_column(site, columns, name):
    site.load(table([job(1, JobName=name)], columns))
    (row,) = site.jobs()
    assert_has(row, name=name, user="ada", state="COMPLETED", cpu_hours=4)


@NAME_POSITIONS
@pytest.mark.parametrize("name", ["one\ntwo", "one\n\nthree|four"])
def test_02_a_line_break_in_a_name_loses_no_job(site, columns, name):
    summary = site.load(table([job(2, JobName=name), job(3, NCPUS=1)], columns))
    assert counts(summary) == (2, 0, 0, 0)
    assert_has(site.job(2)["job"], name=name, cpu_hours=4)
    assert site.total()["cpu_hours"] == 5


@NAME_POSITIONS
def test_02_a_name_that_looks_like_a_cut_row_is_reported_and_not_guessed_at(site, columns):
    assert site.load(table([job(2, JobName="one\n3|four"), job(4)], columns), status=3)["rejected"] == 1
    assert site.job(4)["job"]["cpu_hours"] == 4


def test_02_a_submit_line_may_hold_bars_and_line_breaks(site):
    site.load([job(2, SubmitLine="sbatch --wrap 'a || b\nc | d'", JobName=None), job(3, JobName=None)])
    assert_has(site.total(), jobs_ended=2, cpu_hours=8)


def test_03_the_trailing_bar_is_not_part_of_the_last_field(site):
    site.load(table([job(3)], trailing=True))
    assert site.job(3)["job"]["name"] == "sim"


@pytest.mark.parametrize("start", ["None", "Unknown"])
def test_04_a_job_cancelled_while_pending_never_started(site, start):
    cancelled = job(4, User="bo", Start=start, End=D + "12:00:00", Elapsed="00:00:00", State="CANCELLED by 1001")
    site.load([cancelled, job(5)])
    assert_has(site.job(4)["job"], state="CANCELLED", start=None, wait_s=None, cpu_hours=0)
    assert_has(
        site.total(), jobs_submitted=2, jobs_started=1, jobs_ended=1, jobs_never_started=1, mean_wait_s=3600
    )


def test_05_a_limit_that_is_no_duration_is_never_zero(site):
    site.load([job(5, Timelimit="Partition_Limit"), job(6, Timelimit="UNLIMITED"), job(7, Timelimit="1-02:00:00")])
    assert_has(site.job(5)["job"], time_limit_s=None, time_unlimited=False)
    assert_has(site.job(6)["job"], time_limit_s=None, time_unlimited=True)
    assert_has(site.job(7)["job"], time_limit_s=26 * 3600, time_unlimited=False)


def test_06_the_parts_of_a_heterogeneous_job_do_not_replace_each_other(site):
    site.load([job("7+0", NCPUS=2), job("7+1", NCPUS=6)])
    assert site.total()["cpu_hours"] == 8
    assert sorted(ids(site.jobs())) == ["7+0", "7+1"]


@pytest.mark.parametrize("tasks, count", [("3-9%2", 7), ("1,4,6-8", 5), ("1-99:2", 50), ("0-8:4,20%1", 4)])
def test_07_a_pending_range_counts_its_tasks(site, tasks, count):
    site.load([job(f"8_[{tasks}]", **PENDING)])
    assert_has(site.total(), jobs_submitted=count, jobs_started=0, cpu_hours=0)
    (row,) = site.jobs()
    assert_has(row, id="8", tasks=count, states={"PENDING": count})


def test_08_a_task_is_found_by_either_of_its_ids(site):
    site.load([job("9_4", JobIDRaw=13), step("9_4.batch", JobIDRaw="13.batch")])
    assert site.total()["jobs_submitted"] == 1
    for address in ("9_4", "13"):
        assert_has(site.job(address)["job"], id="9_4", raw_id=13, array_id=9)


def test_09_every_run_of_a_requeued_job_is_charged(site):
    site.load(
        [
            job(10, End=D + "12:00:00", Elapsed="02:00:00", State="REQUEUED"),
            job(10, Submit=D + "12:00:00", Start=D + "13:00:00", End=D + "14:00:00"),
        ]
    )
    assert_has(site.total(), cpu_hours=12, jobs_submitted=1, jobs_started=1, jobs_ended=1, wait_hours=2)


def test_10_a_wrapped_id_names_another_job(site):
    site.load([job(11, NCPUS=1, **on("2017-03-01")), job(11, User="bo", NCPUS=2)])
    assert site.figure_by("cpu_hours", "user") == {"ada": 1, "bo": 2}
    assert site.total()["jobs_ended"] == 2


def test_11_suspended_time_is_not_charged(site):
    site.load([job(12, End=D + "14:00:00", NCPUS=8)])
    assert site.total()["cpu_hours"] == 8


def test_12_a_job_may_seem_to_end_before_it_starts_when_summer_time_ends(site):
    day = "2024-10-27T"
    row = job(1, Submit=day + "01:00:00", Start=day + "02:50:00", End=day + "02:10:00", Elapsed="00:20:00", NCPUS=3)
    site.load([row], "--timezone=Europe/Berlin")
    assert_has(site.job(1)["job"], start=day + "00:50:00+00:00", end=day + "01:10:00+00:00", cpu_hours=1.0)


def test_13_local_offset_and_epoch_times_name_the_same_instant(site):
    spellings = [D + "10:00:00", D + "10:00:00+0200", "1714982400"]
    site.load([job(number, Start=start) for number, start in enumerate(spellings, 1)], "--timezone=Europe/Paris")
    assert [row["start"] for row in site.jobs()] == [D + "08:00:00+00:00"] * 3


def test_14_requested_memory_is_for_the_whole_job(site):
    # The last is 2^31 + 3000: Slurm's per-CPU flag, leaked into the number.
    expected = {"500Mc": 4000, "4Gn": 8192, "4G": 4096, "0n": None, "1.50G": 1536, "2147486648Mn": 24000}
    site.load([job(n, NCPUS=8, NNodes=2, ReqMem=text, JobName=text) for n, text in enumerate(expected, 1)])
    assert {row["name"]: row["memory_mib"] for row in site.jobs()} == expected


def test_15_unreadable_memory_is_unknown_and_the_job_is_kept(site):
    assert counts(site.load([job(1, MaxRSS="16?")])) == (1, 0, 0, 0)
    assert_has(site.job(1)["job"], max_rss_mib=None, cpu_hours=4)


def test_16_typed_gpus_count_once(site):
    expected = {
        "gres/gpu:a100=2": 2,
        "gres/gpu:a100=2,gres/gpu=2": 2,
        "gres/gpu:a100=1,gres/gpu:v100=2,gres/gpu=3": 3,
        "gres/gpu=1,gres/gpumem=40G,gres/gpuutil=90": 1,
    }
    site.load([job(number, AllocTRES=tres, JobName=tres) for number, tres in enumerate(expected, 1)])
    assert {row["name"]: row["gpus"] for row in site.jobs()} == expected
    assert site.total()["gpu_hours"] == 8


def test_17_a_slice_keeps_the_dot_in_its_name(site):
    site.load([job(1, AllocTRES="gres/gpu:h200_4g.71gb=1,gres/gpu=1")])
    assert site.figure_by("gpu_hours", "gpu_type") == {"h200_4g.71gb": 1}


def test_18_gpus_come_from_the_allocation_and_not_the_request(site):
    site.load([job(1, ReqGRES="", AllocTRES="cpu=4,gres/gpu=4,node=2")])
    assert_has(site.total(), gpu_hours=4, node_hours=2)


def test_19_shards_are_shown_apart_from_gpus(site):
    site.load([job(1, NCPUS=2, AllocTRES="cpu=2,gres/shard=4")])
    assert_has(site.total(), shard_hours=4, gpu_hours=0)


def test_20_steps_are_not_jobs(site):
    site.load([job(20, NCPUS=2)] + [step(f"20.{name}", NCPUS=2) for name in ("interactive", "extern", "0")])
    assert_has(site.total(), jobs_submitted=1, cpu_hours=2)


def test_21_every_way_of_ending_is_charged(site):
    states = ["OUT_OF_MEMORY", "NODE_FAIL", "PREEMPTED", "TIMEOUT"]
    site.load([job(number, NCPUS=1, State=state) for number, state in enumerate(states, 1)])
    assert_has(site.total(), cpu_hours=4, jobs_ended=4, jobs_out_of_memory=1, jobs_timed_out=1)


def test_22_cpu_time_is_what_was_allocated_not_what_was_used(site):
    site.load([job(1, CPUTimeRAW=14400, TotalCPU="30:00.000")])
    assert_has(site.total(), cpu_hours=4, cpu_used_hours=0.5, cpu_efficiency=0.125)


def test_23_allocated_cpus_are_charged_rather_than_requested_ones(site):
    site.load([job(1, NCPUS=None, ReqCPUS=1, AllocCPUS=2)])
    assert_has(site.job(1)["job"], cpus=2, requested_cpus=1, cpu_hours=2)


def test_24_a_name_that_is_not_utf8_is_made_valid(site):
    site.load(table([job(1, JobName="café")]).encode("latin-1"))
    assert site.job(1)["job"]["name"] in ("café", "caf\ufffd")


def test_25_time_held_by_a_dependency_is_not_queue_wait(site):
    site.load([job(1, Eligible=D + "12:00:00", Start=D + "12:30:00", End=D + "13:30:00")])
    assert_has(site.total(), wait_hours=0.5, submit_wait_hours=3.5)


def test_26_a_column_that_slurm_removed_changes_nothing(site, other_site):
    site.load([job(1, AllocTRES="cpu=4,gres/gpu=2", ReqGRES="gpu:2")])
    other_site.load([job(1, AllocTRES="cpu=4,gres/gpu=2")])
    assert site.contents() == other_site.contents()
    assert site.total()["gpu_hours"] == 2
