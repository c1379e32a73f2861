"""The jobs that run or wait now: why they wait, where they stand, and what blocks them."""

import pytest

from harness.figures import assert_has, ids

from harness.saved_cluster import (
    LAB_CLUSTER, account, ago, associations, load, member, node, partition, pending, qos, running, shares, squeue,
)  # fmt: skip


def queue(site, *options):
    return {row["id"]: row for row in site.run("queue", "--format=json", *options).json["rows"]}


def gpus(count, kind="a100"):
    return f"cpu=1,node=1,gres/gpu={count},gres/gpu:{kind}={count}"


def test_the_labs_queue_is_explained(site):
    site.run("import", "cluster", *LAB_CLUSTER)
    jobs = queue(site)
    assert {key: (row["cause"], row["never_starts"]) for key, row in jobs.items()} == {
        "44": (None, False),
        "45": ("resources", False),
        "20": ("begin_time", False),
        "18": ("dependency_failed", True),
        "15": ("held_by_user", False),
        "9_[1-500%4]": ("held_by_user", False),
    }
    assert_has(jobs["45"], planned_start="2026-12-27T15:15:00+00:00", start=None, gpus=2, gpu_type="a100")
    assert site.run("queue", "--format=json", "--limit=1").json["total"] == {"running": 1, "pending": 504, "rows": 6}
    assert list(queue(site, "--id=9")) == ["9_[1-500%4]"]
    assert list(queue(site, "--partition=short-gpu-big")) == ["45"]


def test_a_place_counts_only_the_jobs_that_compete_in_that_partition(site):
    load(
        site,
        squeue(
            running(1, "bo", PRIORITY=900),
            pending(2, "bo", "Dependency", PRIORITY=900),
            pending(3, "bo", "JobHeldUser", PRIORITY=0),
            pending(4, "bo", "Resources", PRIORITY=500),
            pending(6, "ada", PRIORITY=100),
            pending("5_[1-9]", "bo", PRIORITY=100),
            pending(7, "ada", PRIORITY=50, PARTITION="p,q"),
            pending(8, "bo", PRIORITY=900, PARTITION="q"),
        ),
    )
    places = {
        key: (row["place"], row["place_of"], row["place_partition"]) for key, row in queue(site, "--user=ada").items()
    }
    assert places == {"6": (3, 4, "p"), "7": (2, 2, "q")}
    assert [queue(site)[key]["place"] for key in "123"] == [None] * 3


def test_times_are_as_of_the_reading(site):
    load(site, squeue(running(1, "ada"), pending(2, "ada")), at=ago(minutes=30))
    assert [row["elapsed_s"] for row in queue(site).values()] == [90 * 60, 30 * 60]


def test_a_cap_per_user_counts_their_running_jobs_under_that_qos(site):
    load(
        site,
        partition("p", QoS="cap") + partition("twin", QoS="cap") + partition("other"),
        qos(cap={"MaxTRESPU": "cpu=100,gres/gpu=4,gres/gpu:v100=1"}),
        squeue(
            running(1, "ada", gpus(3)),
            running(2, "ada", gpus(1), PARTITION="twin"),
            running(3, "ada", gpus(2), PARTITION="other"),
            running(4, "bo", gpus(1, "v100")),
            pending(5, "ada", "QOSMaxGRESPerUser", gpus(1)),
            pending(6, "ada", "QOSMaxGRESPerUser", gpus(5), START_TIME=ago(hours=-1)),
            pending(7, "bo", "QOSMaxGRESPerUser", gpus(1, "v100")),
        ),
    )
    jobs = queue(site)
    assert_has(jobs["5"], cause="limit_in_use", never_starts=False)
    assert_has(jobs["5"]["limit"], scope="user", resource="gres/gpu", value=4, used=4, asked=1, source_name="cap")
    assert_has(jobs["6"], cause="limit_exceeded", never_starts=True, planned_start=None, place=None)
    assert_has(jobs["7"]["limit"], resource="gres/gpu:v100", value=1, used=1)
    assert "limits gres/gpu to 4 (scope: user); 4 in use" in site.run("queue", "--id=5").stdout


TREE = [account("lab", "dept"), account("next-door", "dept"), account("far"), member("bo", "next-door")]


def busy():
    return [
        running(1, "ada", "cpu=8,mem=4G,node=1"),
        running(2, "cy", "cpu=16,node=1"),
        running(3, "bo", "cpu=32,node=1", ACCOUNT="next-door"),
        running(4, "ada", "cpu=64,node=1", ACCOUNT="far"),
    ]


@pytest.mark.parametrize(
    "reason, of_qos, of_department, of_user, expected",
    [
        ("AssocGrpCpuLimit", {}, {"GrpTRES": "cpu=57"}, {"GrpTRES": "cpu=99"}, ("account", "dept", 57, 56, 2)),
        ("AssocGrpCpuLimit", {}, {"GrpTRES": "cpu=99"}, {"GrpTRES": "cpu=9"}, ("user", "lab", 9, 8, 2)),
        ("AssocGrpMemLimit", {}, {"GrpTRES": "mem=4G"}, {}, ("account", "dept", 4096, 4096, 1024)),
        ("AssocMaxJobsLimit", {}, {"MaxJobs": 1}, {}, ("account", "dept", 1, 1, 1)),
        (
            "AssocGrpCPURunMinutesLimit",
            {},
            {"GrpTRESRunMins": "cpu=7000"},
            {},
            ("account", "dept", 7000, 56 * 120, 360),
        ),
        ("AssocGrpCPUMinutesLimit", {}, {"GrpTRESMins": "cpu=5000"}, {}, ("account", "dept", 5000, 4990, 360)),
        ("QOSGrpCpuLimit", {"GrpTRES": "cpu=120"}, {}, {}, ("qos", "normal", 120, 120, 2)),
        ("QOSMaxJobsPerUserLimit", {"MaxJobsPU": 2}, {}, {}, ("qos", "normal", 2, 2, 1)),
        ("MaxCpuPerAccount", {"MaxTRESPA": "cpu=25"}, {}, {}, ("qos", "normal", 25, 24, 2)),
        ("QOSMaxWallDurationPerJobLimit", {"MaxWall": "01:00:00"}, {}, {}, ("qos", "normal", 3600, None, 10800)),
        ("QOSMinGRES", {"MinTRES": "gres/gpu=1"}, {}, {}, ("qos", "normal", 1, None, 0)),
    ],
)
def test_each_kind_of_limit_is_found_with_its_use(site, reason, of_qos, of_department, of_user, expected):
    load(
        site,
        partition("p"),
        qos(normal=of_qos),
        associations(account("dept", **of_department), *TREE, member("ada", "lab", **of_user), member("ada", "far")),
        shares({"Account": "dept", "GrpTRESRaw": "cpu=4990"}),
        squeue(*busy(), pending(9, "ada", reason, "cpu=2,mem=1G,node=1")),
    )
    limit = queue(site)["9"]["limit"]
    assert tuple(limit[key] for key in ("source", "source_name", "value", "used", "asked")) == expected


def test_a_use_is_unknown_when_the_file_does_not_say_whose_the_jobs_are(site):
    rows = running(1, "ada", QOS=""), pending(2, "ada", "QOSMaxJobsPerUserLimit", QOS="")
    load(site, partition("p"), qos(normal={"MaxJobsPU": 1}), squeue(*rows))
    assert_has(queue(site)["2"]["limit"], value=1, used=None)


def test_a_limit_that_has_not_been_read_leaves_the_cause(site):
    load(site, squeue(pending(1, "ada", "QOSMaxCpuPerJobLimit"), pending(2, "ada", "SomethingNew")))
    assert [(row["cause"], row["never_starts"], row["limit"]) for row in queue(site).values()] == [
        ("limit_exceeded", True, None),
        ("other", False, None),
    ]


def test_priority_is_given_by_factor(site):
    sprio = "JOBID|PARTITION|PRIORITY|SITE|AGE|FAIRSHARE|JOBSIZE\n1|p|720|0|200|500|20\n"
    load(site, squeue(pending(1, "ada", PRIORITY=720)), sprio)
    assert_has(queue(site)["1"]["factors"], age=200, fair_share=500, job_size=20)


def test_a_list_of_jobs_can_bring_the_queue_along(site):
    load(site, squeue(running(1, "daemon"), pending(2, "bo")))
    service = site.serve()
    assert ids(service.json("jobs", "daemon", include="queue")["queue"]["rows"]) == ["1"]
    assert "queue" not in service.json("jobs", "daemon")


def test_a_later_reading_replaces_the_queue_and_keeps_the_first_plan(site, postgres):
    for hours in (3, 2):
        load(site, squeue(pending(1, "ada", START_TIME=ago(days=-hours))), at=ago(hours=hours))
    load(site, squeue())
    assert queue(site) == {}
    plans = postgres.sql("SELECT to_json(start_time AT TIME ZONE 'UTC') FROM planned_start", database=site.database)
    assert plans == f'"{ago(days=-3)}"'


def test_a_job_never_starts_only_if_each_of_its_partitions_rules_it_out(site):
    load(
        site,
        partition("small", QoS="a") + partition("capped", QoS="b") + partition("big"),
        qos(a={"MaxTRES": "cpu=2"}, b={"MaxTRESPU": "cpu=4"}),
        squeue(
            pending(1, "ada", "QOSMaxCpuPerJobLimit", "cpu=8,node=1", PARTITION="big,small"),
            pending(2, "ada", "QOSMaxCpuPerUserLimit", "cpu=8,node=1", PARTITION="small,capped"),
            pending(3, "ada", "DependencyNeverSatisfied", PARTITION="big,small"),
        ),
    )
    jobs = queue(site)
    assert_has(jobs["1"], cause="another_partition", never_starts=False, limit=None, place=1)
    assert_has(jobs["2"], cause="limit_exceeded", never_starts=True)
    assert_has(jobs["3"], cause="dependency_failed", never_starts=True)


def test_cpus_that_slurm_adds_count_as_asked_for(site):
    load(
        site,
        partition("p", QoS="q", MaxMemPerCPU=2048),
        qos(q={"MaxTRES": "cpu=2"}),
        squeue(*(pending(n, "ada", "QOSMaxCpuPerJobLimit", f"cpu=1,mem={n}G,node=1") for n in (16, 1))),
    )
    found = {key: (row["cause"], row["never_starts"], row["limit"]["asked"]) for key, row in queue(site).items()}
    assert found == {"16": ("memory_needs_cpus", True, 8), "1": ("limit_exceeded", True, None)}


def test_with_no_node_in_service_a_job_waits_for_nodes_and_not_for_jobs(site):
    nodes = node("n1", "p", State="IDLE+DRAIN") + node("n2", "q")
    load(site, nodes, squeue(pending(1, "ada", "Resources"), pending(2, "ada", "Resources", PARTITION="p,q")))
    assert [row["cause"] for row in queue(site).values()] == ["nodes_unavailable", "resources"]
