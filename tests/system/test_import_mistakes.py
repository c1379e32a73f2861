"""Mistakes that an admin makes in an import are caught, or can be undone."""

import pytest

from harness.figures import assert_has, counts
from harness.sacct import D, job, on, table


def test_a_file_read_again_in_another_zone_is_refused(site):
    site.load([job(1), job(2)])
    message = site.refusal([job(1), job(2), job(3)], "--timezone=Asia/Kolkata")
    assert "5:30 hours off" in message and "--timezone" in message
    assert site.total()["cpu_hours"] == 8


def test_a_requeued_run_that_is_just_like_the_first_is_no_such_case(site):
    site.load([job(1, State="PREEMPTED")])
    site.load([job(1, State="PREEMPTED", Submit=D + "11:00:00", Start=D + "12:00:00", End=D + "13:00:00")])
    assert site.total()["cpu_hours"] == 8


def test_forgetting_leaves_what_importing_only_the_rest_would(site, other_site):
    rest = [job(1, Cluster="main", Partition="a", **on("2024-04-30")), job(3, Cluster="main", **on("2024-06-01"))]
    site.load([job(1, Partition="gone")])
    site.load([*rest, job(2, Cluster="main", Partition="b")])
    assert "1" in site.run("db", "forget", "--cluster=default").stdout
    site.run("db", "forget", "--cluster=MAIN", "--period=2024-05")
    other_site.load(rest)
    assert site.contents() == other_site.contents()
    assert_has(site.serve().json("me")["data"], clusters=["main"], partitions=["a"])


def test_forgetting_needs_a_cluster_that_has_runs(site):
    site.load([job(1)])
    site.run("db", "forget", status=2)
    assert "typo" in site.run("db", "forget", "--cluster=typo", status=1).stderr
    assert site.total()["cpu_hours"] == 4


def test_an_elapsed_longer_than_the_run_never_replaces_a_possible_one(site):
    site.load([job(1)])
    assert counts(site.load([job(1, Elapsed="02:00:00"), job(1, Elapsed="9-01:00:00")], status=3)) == (0, 0, 1, 1)
    assert site.total()["cpu_hours"] == 4


def test_a_file_that_stops_in_a_line_says_so(site):
    assert any("cut short" in note for note in site.load(table([job(1)]).rstrip())["notes"])
    assert not any("cut short" in note for note in site.load([job(1)])["notes"])


@pytest.mark.parametrize(
    "text, option, status, cause",
    [
        (table([job(1)]), "--delimiter=", 2, "--delimiter"),
        (table([job(1)], header=False), "--columns=JobID,Usr,Submit,Start,End,NCPUS", 1, "Usr"),
        ("", "--cluster=a", 1, "empty"),
    ],
    ids=["delimiter", "columns", "empty"],
)
def test_the_message_names_the_mistake(site, text, option, status, cause):
    assert cause in site.run("import", "jobs", site.write(text), option, status=status).stderr


def test_a_filter_that_names_nothing_says_so_and_a_clusters_case_is_free(site):
    site.load([job(1, Cluster="Main", Partition="short")])
    assert '"shrot"' in site.run("usage", "--partition=shrot").stdout
    assert site.total(cluster="Main")["cpu_hours"] == 4


def test_a_name_that_looks_like_a_header_costs_only_that_line(site):
    rows = [job(1, JobName="x\nJobID|User|State|Start|End|Elapsed|Partition|Account"), job(2)]
    assert counts(site.load(rows, status=3)) == (2, 0, 0, 1)


ALL = (
    "Account AdminComment AllocCPUS AllocNodes AllocTRES AssocID AveCPU BlockID Cluster Comment Constraints "
    "ConsumedEnergy Container CPUTime Elapsed End JobID JobName Layout Licenses MaxRSS NCPUS Start State Submit "
    "SubmitLine Suspended SystemComment SystemCPU Timelimit TimelimitRaw TotalCPU TRESUsageInAve UID User UserCPU "
    "WCKey WCKeyID WorkDir"
).split()


@pytest.mark.parametrize(
    "column, value",
    [
        ("SubmitLine", "sbatch --wrap=make || true"),
        ("SubmitLine", "sbatch --wrap=" + "\n".join(["a | b"] * 30)),
        ("Constraints", "a|b|c|d"),
        ("WorkDir", "/a|b"),
        ("JobName", "a|b"),
    ],
    ids=["or", "script", "constraints", "folder", "name"],
)
def test_format_all_survives_the_delimiter_in_its_free_text(site, column, value):
    times = dict.fromkeys(("Suspended", "SystemCPU", "TotalCPU", "UserCPU"), "00:00:00")
    usual = {"Cluster": "c", "AllocCPUS": 4, "AllocNodes": 1, "AssocID": 3, "UID": 1001, "Timelimit": "02:00:00"}
    row = job(1, **usual, **times, TimelimitRaw=120, **{column: value})
    site.load(table([row], ALL))
    assert_has(site.job(1)["job"], cluster="c", user="ada", cpus=4, name=row["JobName"], time_limit_s=7200)
