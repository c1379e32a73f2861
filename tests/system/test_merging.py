"""A run is stored once, and is what all its records together say, in whatever order they arrive."""

import itertools

import pytest

from harness.figures import assert_has, counts
from harness.sacct import D, PENDING, job, on, step

RUNNING = {"End": "Unknown", "Elapsed": "00:15:00", "State": "RUNNING"}


@pytest.fixture
def merged(open_site, site):
    """Imports files in every order, checks that the order and a rebuild change nothing, and returns a site."""

    def merge(*files):
        first, *others = itertools.permutations([site.write(rows) for rows in files])
        site.run("import", "jobs", *first)
        contents = site.contents()
        for order in others:
            with open_site() as other:
                other.run("import", "jobs", *order)
                assert other.contents() == contents, [path.name for path in order]
        site.run("db", "rebuild")
        assert site.contents() == contents
        return site

    return merge


def test_each_stage_of_a_job_is_reported_as_what_it_changed(site):
    stages = [job(1, **PENDING), job(1, **RUNNING), job(1), job(1), job(1, **RUNNING)]
    assert [counts(site.load([row]))[:3] for row in stages] == [
        (1, 0, 0), (0, 1, 0), (0, 1, 0), (0, 0, 1), (0, 0, 1),
    ]  # fmt: skip


def test_a_finished_record_outlasts_older_ones(merged):
    site = merged([job(1, **PENDING)], [job(1, **RUNNING)], [job(1)])
    assert_has(site.total(), cpu_hours=4, jobs_submitted=1, jobs_completed=1)


def test_the_later_of_two_running_records_wins(merged):
    site = merged([job(1, **RUNNING)], [job(1, **{**RUNNING, "Elapsed": "00:45:00"})])
    assert_has(site.total(), cpu_hours=3, jobs_ended=0)


def test_records_of_one_run_in_one_file_are_merged_too(site):
    assert site.load([job(1), job(2, **RUNNING), job(1, **RUNNING), job(2), job(1)])["new"] == 2
    assert_has(site.total(), cpu_hours=8, jobs_completed=2)


def test_an_export_without_steps_keeps_the_use_that_steps_told(merged):
    with_steps = [job(1, TotalCPU="02:00:00", MaxRSS=""), step("1.batch", TotalCPU="02:00:00", MaxRSS="1G")]
    site = merged(with_steps, [job(1, TotalCPU="00:00:00", MaxRSS="")])
    assert_has(site.job(1)["job"], cpu_efficiency=0.5, max_rss_mib=1024)


def test_records_with_different_columns_complete_each_other(merged):
    site = merged(
        [job(1, Account="bio", AllocTRES=None, JobName=None)],
        [job(1, Partition="gpu", AllocTRES="cpu=4,gres/gpu=2", State=None)],
        [job(1, Eligible=D + "09:30:00", QOS="high", **RUNNING)],
    )
    assert_has(
        site.job(1)["job"], account="bio", partition="gpu", qos="high", gpus=2, name="sim", state="COMPLETED",
        wait_s=1800,
    )  # fmt: skip


def test_a_record_without_elapsed_does_not_charge_the_suspension_back(merged):
    site = merged([job(1, End=D + "14:00:00")], [job(1, End=D + "14:00:00", Elapsed=None)])
    assert site.total()["cpu_hours"] == 4


def test_requested_cpus_do_not_replace_allocated_ones(merged):
    site = merged([job(1, NCPUS=2)], [job(1, NCPUS=None, AllocTRES=None, ReqCPUS=1)])
    assert site.total()["cpu_hours"] == 2


def test_a_login_is_preferred_to_a_bare_uid(merged):
    site = merged([job(1)], [job(1, User=None, UID=61234)])
    assert site.figure_by("cpu_hours", "user") == {"ada": 4}


def test_the_partition_that_ran_a_job_replaces_those_it_waited_for(merged):
    site = merged([job(1, Partition="short,long", **PENDING)], [job(1, Partition="long")])
    assert site.figure_by("jobs_submitted", "partition") == {"long": 1}


def test_records_that_disagree_still_give_one_database(merged):
    site = merged([job(1, JobName="allocation", Account="a")], [job(1, JobName="sim", Account="b")])
    assert_has(site.total(), jobs_submitted=1, cpu_hours=4)


def test_a_record_with_both_ids_joins_those_with_one_each(merged):
    site = merged([job("9_4")], [job(None, JobIDRaw=13)], [job("9_4", JobIDRaw=13)])
    assert_has(site.total(), jobs_submitted=1, cpu_hours=4)


def test_a_heterogeneous_part_is_the_same_run_with_or_without_its_raw_id(merged):
    site = merged([job("7+0"), job("7+1")], [job("7+0", JobIDRaw=7), job("7+1", JobIDRaw=8)])
    assert_has(site.total(), jobs_submitted=2, cpu_hours=8)


def test_a_pending_range_shrinks_as_its_tasks_run(merged):
    site = merged(
        [job("8_[1-6]", JobIDRaw=8, **PENDING)],
        [job("8_1", JobIDRaw=9), job("8_2", JobIDRaw=10, **RUNNING), job("8_[3-6%2]", JobIDRaw=8, **PENDING)],
        [job("8_3", JobIDRaw=11)],
    )
    assert site.total()["jobs_submitted"] == 6
    assert site.job(8)["job"]["states"] == {"COMPLETED": 2, "RUNNING": 1, "PENDING": 3}


def test_the_last_task_takes_the_ranges_raw_id_without_being_taken_for_it(merged):
    site = merged([job("8_[1-2]", JobIDRaw=8, **PENDING)], [job("8_1", JobIDRaw=9), job("8_2", JobIDRaw=8)])
    assert_has(site.total(), jobs_submitted=2, cpu_hours=8)
    assert site.job(8)["job"]["states"] == {"COMPLETED": 2}


def test_a_range_that_was_cancelled_is_no_longer_pending(merged):
    cancelled = {**PENDING, "Start": "None", "End": D + "12:00:00", "State": "CANCELLED by 1000"}
    site = merged([job("8_[1-4]", **PENDING)], [job("8_1"), job("8_[2-4]", **cancelled)])
    assert_has(site.total(), jobs_submitted=4, jobs_ended=1, jobs_never_started=3)


@pytest.mark.parametrize("state", ["REQUEUED", "NODE_FAIL", "PREEMPTED"])
def test_a_job_that_ran_again_counts_once_by_its_last_run(merged, state):
    again = job(1, Submit=D + "11:00:00", Start="2024-05-07T10:00:00", End="2024-05-07T11:00:00")
    site = merged([job(1, State=state)], [again])
    assert_has(site.total(), cpu_hours=8, wait_hours=24, jobs_submitted=1, jobs_ended=1, jobs_completed=1)
    assert site.figure_by("jobs_started", "day") == {"2024-05-07": 1}


def test_an_id_that_its_owner_gets_again_much_later_is_a_new_job(merged):
    site = merged([job(1, State="NODE_FAIL")], [job(1, **on("2024-05-09"))])
    assert site.total()["jobs_ended"] == 2


def test_clusters_do_not_share_ids(merged):
    site = merged([job(1, Cluster="tern")], [job(1, Cluster="skua", NCPUS=1)])
    assert site.figure_by("cpu_hours", "cluster") == {"tern": 4, "skua": 1}


def test_a_file_that_names_no_cluster_goes_to_the_default(site):
    site.load([job(1)])
    assert site.figure_by("cpu_hours", "cluster") == {"default": 4}


def test_a_file_that_names_no_cluster_goes_to_the_only_one_known(site):
    site.load([job(1, Cluster="tern")])
    assert counts(site.load([job(1), job(2)])) == (1, 0, 1, 0)
    assert site.figure_by("cpu_hours", "cluster") == {"tern": 8}


def test_a_file_that_names_no_cluster_needs_one_when_several_are_known(site):
    site.load([job(1, Cluster="tern"), job(1, Cluster="skua")])
    assert "--cluster" in site.refusal([job(2)])
    site.load([job(2)], "--cluster=skua")
    assert site.figure_by("cpu_hours", "cluster") == {"tern": 4, "skua": 8}


def test_a_job_left_running_long_after_its_limit_counts_as_its_limit_until_its_end_arrives(merged):
    def still_running(elapsed):
        return [job(1, End="Unknown", State="RUNNING", Timelimit="02:00:00", Elapsed=elapsed)]

    site = merged(still_running("1-02:00:00"), still_running("1-02:00:01"), still_running("400-00:00:00"))
    assert_has(site.job(1)["job"], state="RUNAWAY", cpu_hours=8, end=None)
    assert site.figure_by("cpu_hours", "day") == {D[:10]: 8}
    site.load([job(1, End=None)])
    assert_has(site.job(1)["job"], state="COMPLETED", cpu_hours=4)


def test_a_job_within_a_day_of_its_limit_or_with_none_is_no_runaway(site):
    limits = ("02:00:00", "UNLIMITED", "")
    site.load([job(n, **{**RUNNING, "Elapsed": "1-02:00:00"}, Timelimit=limit) for n, limit in enumerate(limits, 1)])
    assert [(row["state"], row["cpu_hours"]) for row in site.jobs()] == [("RUNNING", 104)] * 3
