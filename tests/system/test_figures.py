"""Each figure has its one documented meaning."""

import pytest

from harness.figures import assert_has
from harness.sacct import D, PENDING, job, step

NEXT = "2024-05-07T"


def test_hours_are_cut_at_midnight_and_jobs_count_on_the_day_of_each_event(site):
    times = {"Submit": "2024-05-05T23:00:00", "Start": D + "22:00:00", "End": NEXT + "01:00:00"}
    site.load([job(1, Elapsed="03:00:00", AllocTRES="billing=10,cpu=4,gres/gpu=3,node=2", **times)])
    days = {row["day"]: row for row in site.usage(by="day")["rows"]}
    assert_has(days["2024-05-05"], jobs_submitted=1, jobs_started=0, cpu_hours=0, wait_hours=0, users=0)
    assert_has(
        days["2024-05-06"], jobs_started=1, jobs_ended=0, wait_hours=23, wall_hours=2, cpu_hours=8, gpu_hours=6,
        node_hours=4, billing_hours=20, users=1,
    )  # fmt: skip
    assert_has(days["2024-05-07"], jobs_ended=1, jobs_completed=1, wall_hours=1, wait_hours=0, users=1)


def test_a_suspended_run_is_spread_evenly_and_loses_no_second(site):
    site.load([job(1, Start=D + "23:00:00", End=NEXT + "02:00:00", Elapsed="00:16:40", NCPUS=1)])
    seconds = {day: hours * 3600 for day, hours in site.figure_by("wall_hours", "day").items()}
    assert seconds == pytest.approx({"2024-05-06": 1000 / 3, "2024-05-07": 2000 / 3}, abs=1)
    assert sum(seconds.values()) == pytest.approx(1000)


def test_a_running_job_counts_its_elapsed_and_not_the_time_since(site):
    site.load([job(1, End="Unknown", Elapsed="1-00:00:00", State="RUNNING")])
    assert site.figure_by("wall_hours", "day") == {"2024-05-06": 14, "2024-05-07": 10}
    assert_has(site.total(), jobs_started=1, jobs_ended=0)


def test_a_run_with_no_node_never_started_although_it_has_a_start(site):
    old_style = {"End": D + "10:00:00", "Elapsed": "00:00:00", "NodeList": "None assigned", "State": "CANCELLED"}
    site.load([job(1, **old_style)])
    assert_has(site.total(), jobs_started=0, jobs_ended=0, jobs_never_started=1, wait_hours=0, users=0)


def test_a_job_that_ran_for_no_time_still_started_and_has_a_user(site):
    site.load([job(1, End=D + "10:00:00", Elapsed="00:00:00", NodeList="n1")])
    assert_has(site.total(), jobs_started=1, jobs_ended=1, cpu_hours=0, users=1)


def test_a_run_that_starts_before_its_submit_continues_a_resized_job(site):
    resized = job(1, Submit=D + "11:00:00", End=D + "13:00:00", Elapsed="03:00:00", NCPUS=1)
    site.load([job(1, State="RESIZING"), resized])
    assert_has(site.total(), cpu_hours=4 + 2, wall_hours=3, wait_hours=1, submit_wait_hours=1, jobs_ended=1)


def test_the_outcomes_add_up_to_the_jobs_that_ended(site):
    states = ["COMPLETED"] * 3 + ["FAILED", "CANCELLED by 0", "TIMEOUT", "OUT_OF_MEMORY", "PREEMPTED", "DEADLINE"]
    site.load([job(number, State=state) for number, state in enumerate(states, 1)] + [job(99, **PENDING)])
    assert_has(
        site.total(), jobs_submitted=10, jobs_ended=9, jobs_completed=3, jobs_failed=1, jobs_cancelled=1,
        jobs_timed_out=1, jobs_out_of_memory=1, jobs_other=2, jobs_never_started=0,
    )  # fmt: skip


def test_the_wait_runs_from_submit_where_eligible_is_unknown(site):
    site.load([job(1, Eligible="Unknown"), job(2, Eligible=D + "09:30:00")])
    assert_has(site.total(), wait_hours=1.5, submit_wait_hours=2, mean_wait_s=2700)


def test_users_are_counted_and_never_summed(site):
    site.load([job(1, Partition="a"), job(2, Partition="b"), job(3, Partition="b", User="bo")])
    assert site.figure_by("users", "partition") == {"a": 1, "b": 2}
    assert site.total(by="partition")["users"] == 2


def test_efficiency_is_weighted_and_covers_only_finished_measured_runs(site):
    running = {"End": "Unknown", "State": "RUNNING", "TotalCPU": "00:01:00"}
    site.load(
        [
            job(1, NCPUS=1, TotalCPU="01:00:00"),
            job(2, NCPUS=3, TotalCPU="00:00:00"),
            step("2.batch", TotalCPU="00:00:00"),
            job(3, NCPUS=64, TotalCPU="00:00:00"),
            job(4, **running),
            step("4.0", **running),
        ]
    )
    assert_has(site.total(), cpu_efficiency=0.25, cpu_used_hours=1)
    assert [site.job(number)["job"]["cpu_efficiency"] for number in (1, 2, 3, 4)] == [1, 0, None, None]


def test_what_the_file_cannot_tell_is_unknown_and_not_zero(site):
    site.load([job(1, AllocTRES=None)])
    unknown = ["gpu_hours", "billing_hours", "node_hours", "shard_hours", "cpu_efficiency", "cpu_used_hours"]
    assert_has(site.total(), cpu_hours=4, **dict.fromkeys(unknown))


def test_a_run_on_several_gpu_types_splits_only_its_gpu_hours(site):
    site.load(
        [
            job(1, AllocTRES="cpu=4,gres/gpu:a100=1,gres/gpu:v100=2,gres/gpu=3"),
            job(2, NCPUS=8, AllocTRES="cpu=8,gres/gpu:a100=4,gres/gpu=4"),
            job(3, NCPUS=16, AllocTRES="cpu=16,gres/gpu=7"),
            job(4, NCPUS=32, AllocTRES="cpu=32"),
        ]
    )
    assert site.figure_by("gpu_hours", "gpu_type") == {"a100": 5, "v100": 2, "untyped": 7}
    assert site.figure_by("cpu_hours", "gpu_type") == {"mixed": 4, "a100": 8, "untyped": 16, "none": 32}
    assert site.total(gpu_type="v100")["gpu_hours"] == 2
    assert_has(site.total(by="gpu_type"), gpu_hours=14, cpu_hours=60, jobs_ended=4)
    assert site.job(1)["job"]["gpu_type"] == "a100=1,v100=2"


def test_a_huge_run_overflows_nothing(site):
    site.load([job(1, End="2024-06-05T10:00:00", Elapsed="30-00:00:00", NCPUS=8_000_000)])
    assert site.total()["cpu_hours"] == site.job(1)["job"]["cpu_hours"] == 720 * 8_000_000
