"""What each partition allows, for whom, and how busy it is."""

from datetime import date

import pytest

from harness.figures import assert_has
from harness.sacct import job

from harness.saved_cluster import (
    LAB_CLUSTER, account, ago, associations, config, load, maintenance, member, node, partition, pending, qos, running,
    shares, squeue,
)  # fmt: skip
from harness.wire import assert_problem

HOUR, DAY = 3600, 86400
ADA = associations(account("dept"), account("lab", "dept"), member("ada", "lab"))


def rows_of(site, user="ada"):
    return {row["name"]: row for row in site.run("partitions", "--format=json", f"--user={user}").json["rows"]}


def column(site, name, user="ada"):
    return {key: row[name] for key, row in rows_of(site, user).items()}


def detail(site, name="p", user="ada"):
    service = site.services[0] if site.services else site.serve()
    return service.json(f"partitions/{name}", user=user)


def limits(site):
    return {
        (row["scope"], row["resource"], row["source"], row["source_name"]): row["value"]
        for row in detail(site)["rows"]
    }


def test_the_manuals_table_has_the_sites_labels_and_language(site):
    site.run("import", "cluster", *LAB_CLUSTER)
    site.configure(site={"content": site.folder})
    site.write("Type;Label\r\nA100;Sim | 40GB\r\n", "gpu-types.csv")
    lines = site.run("partitions", "--format=md", "--language=pt-BR").stdout.splitlines()
    assert len(lines) == 2 + 12
    assert lines[0].startswith("| Partição | Tempo limite |")
    assert lines[2] == "| debug-cpu | 30 min | 2 | 1 GiB | 2 GiB | Não |"
    assert lines[8] == "| short-gpu-small | 5 dias | 64 | 1 GiB | 8 GiB | 1g.5gb |"
    assert lines[13] == r"| long-gpu-big | 15 dias | 32 | 1 GiB | 8 GiB | Sim \| 40GB |"


def test_the_manual_has_a_table_for_each_cluster_and_no_hidden_partition(site):
    load(site, partition("p", MaxTime="2-00:30:00", MaxMemPerNode=1500) + partition("h", Hidden="YES"), cluster="a")
    load(site, partition("q"), cluster="b")
    lines = [
        line
        for line in site.run("partitions", "--format=md").stdout.splitlines()
        if line[:3] in ("## ", "| p", "| q", "| h")
    ]
    assert lines == [
        "## a", "| p | 2 days 30 min | No limit | No limit | 1500 MiB per node | No |",
        "## b", "| q | No limit | No limit | No limit | No limit | No |",
    ]  # fmt: skip


def test_before_slurm_is_read_it_says_what_to_do(site):
    site.load([job(1, Partition="p")])
    assert "quipu collect" in site.run("partitions").stdout
    assert "quipu collect" in site.run("partitions", "--format=md", status=1).stderr
    assert_has(site.run("partitions", "--format=json").json, rows=[], retired=[], freshness=[])


def test_a_jobs_limit_is_the_tighter_of_the_partition_and_its_qos(site):
    cases = {
        "free": ({}, (None, None)),
        "by-qos": ({"MaxTime": "2-00:00:00", "QoS": "q"}, (DAY, 40)),
        "by-partition": ({"MaxTime": "01:00:00", "MaxNodes": 1, "QoS": "q"}, (HOUR, 32)),
        "per-node": ({"MaxCPUsPerNode": 10}, (None, 20)),
    }
    load(
        site,
        "".join(partition(name, **settings) for name, (settings, _) in cases.items()),
        node("n1", ",".join(cases)) + node("n2", ",".join(cases)),
        qos(q={"MaxTRES": "cpu=40", "MaxWall": "1-00:00:00"}),
    )
    found = {name: (row["time_limit_s"], row["max_cpus"]) for name, row in rows_of(site).items()}
    assert found == {name: expected for name, (_, expected) in cases.items()}


@pytest.mark.parametrize(
    "flags, cpus, time_limit", [("", 40, HOUR), ("OverPartQOS", 50, HOUR), ("PartitionTimeLimit", 40, DAY)]
)
def test_the_first_to_define_a_limit_decides_it_unless_a_flag_says_otherwise(site, flags, cpus, time_limit):
    load(
        site,
        partition("p", QoS="q", MaxTime="01:00:00"),
        qos(q={"MaxTRES": "cpu=40"}, normal={"MaxTRES": "cpu=50", "MaxWall": "1-00:00:00", "Flags": flags}),
        associations(account("lab"), member("ada", "lab", MaxTRES="cpu=8,gres/gpu=2")),
    )
    assert_has(rows_of(site)["p"], max_cpus=cpus, time_limit_s=time_limit, max_gpus=2)


def test_a_user_inherits_limits_and_is_in_the_total_of_each_account_above(site):
    load(
        site,
        partition("p", QoS="q"),
        qos(q={"MaxTRESPU": "gres/gpu=4"}),
        associations(
            account("dept", MaxJobs=9, GrpTRES="cpu=500"),
            account("lab", "dept", MaxJobs=5, GrpTRES="cpu=900"),
            member("ada", "lab"),
        ),
    )
    assert limits(site) == {
        ("user", "gres/gpu", "qos", "q"): 4,
        ("user", "jobs", "account", "lab"): 5,
        ("group", "cpu", "account", "lab"): 900,
        ("group", "cpu", "account", "dept"): 500,
    }


def test_limits_that_slurm_does_not_enforce_are_not_shown(site):
    texts = partition("p", QoS="q", MaxTime="01:00:00"), qos(q={"MaxTRES": "cpu=40"}), ADA
    load(site, config(AccountingStorageEnforce="associations"), *texts)
    assert limits(site) == {("job", "time_s", "partition", "p"): HOUR}


def test_memory_is_the_partitions_or_else_the_clusters(site):
    load(site, config(DefMemPerNode=None, DefMemPerCPU=512), partition("a") + partition("b", DefMemPerNode=4096))
    assert column(site, "default_mem_per_cpu_mib") == {"a": 512, "b": None}
    assert column(site, "default_mem_per_node_mib") == {"a": None, "b": 4096}


def test_who_may_use_a_partition(site):
    cases = {
        "open": ({}, None),
        "down": ({"State": "DOWN"}, None),
        "drained": ({"State": "DRAIN"}, "closed"),
        "roots": ({"RootOnly": "YES"}, "root_only"),
        "ours": ({"AllowAccounts": "lab,x"}, None),
        "departments": ({"AllowAccounts": "dept"}, None),
        "theirs": ({"AllowAccounts": "x"}, "account"),
        "not-ours": ({"DenyAccounts": "dept"}, "account"),
        "granted": ({"AllowQos": "high"}, None),
        "not-granted": ({"AllowQos": "vip"}, "qos"),
        "denied": ({"DenyQos": "normal,high"}, "qos"),
        "unix-own": ({"AllowGroups": "daemon"}, None),
        "unix-other": ({"AllowGroups": "games"}, "unix_group"),
    }
    tree = associations(account("dept"), account("lab", "dept"), member("daemon", "lab", QOS="high,normal"))
    load(site, "".join(partition(name, **settings) for name, (settings, _) in cases.items()), tree)
    found = {name: (row["may_use"], row["why_not"]) for name, row in rows_of(site, "daemon").items()}
    assert found == {name: (why is None, why) for name, (_, why) in cases.items()}
    assert column(site, "why_not", "stranger")["open"] == "no_account"
    assert "#SBATCH --qos=high\n" in detail(site, "granted", "daemon")["header"]


@pytest.mark.parametrize("version, may", [("22.05.8", False), ("23.02.1", True)])
def test_a_list_of_accounts_reaches_sub_accounts_from_23_02(site, version, may):
    load(site, config(SLURM_VERSION=version), partition("p", AllowAccounts="dept"), ADA)
    assert column(site, "may_use") == {"p": may}


def test_what_has_not_been_read_is_unknown(site):
    load(site, partition("a") + partition("b", AllowAccounts="x") + partition("g", AllowGroups="no-such-group"))
    assert column(site, "may_use") == {"a": True, "b": None, "g": None}
    assert_has(rows_of(site)["a"], free_cpus=None, jobs_pending=None, wait_median_s=None, gpus=None)


def test_only_an_admin_sees_a_hidden_partition_or_looks_as_another(site):
    load(site, partition("p") + partition("secret", Hidden="YES"))
    service = site.serve()
    assert [row["name"] for row in service.json("partitions")["rows"]] == ["p", "secret"]
    assert "secret" not in service.get("partitions", "nobody").text
    assert_problem(service.get("partitions/secret", "nobody"), 404)
    assert_problem(service.get("partitions", "nobody", user="ada"), 403)
    load(site, partition("p"), at=ago(seconds=-1))
    assert service.json("partitions", "nobody")["retired"] == []


def test_free_is_what_a_job_could_have_now(site):
    gpus = {"Gres": "gpu:a100:4", "State": "MIXED"}
    load(
        site,
        partition("p") + partition("q"),
        node("n1", "p,q", CPUAlloc=8, GresUsed="gpu:a100:1(IDX:0)", **gpus)
        + node("n2", "p", CPUAlloc=32, GresUsed="gpu:a100:1(IDX:0)", **gpus)
        + node("n3", "p", CPUAlloc=1, AllocMem=65536, State="MIXED")
        + node("n4", "p", State="IDLE+DRAIN"),
        squeue(running(1, "ada"), pending("2_[1-5]", "bo"), pending(3, "bo", PARTITION="p,q")),
    )
    rows = rows_of(site)
    assert_has(
        rows["p"], cpus=128, gpus=8, free_cpus=24, free_gpus=3, jobs_running=1, jobs_pending=6, gpu_types=["a100"]
    )
    assert_has(rows["q"], free_cpus=24, jobs_running=0, jobs_pending=1)
    kinds = [(kind["names"], kind["gpus"], kind["unavailable"]) for kind in detail(site)["hardware"]]
    assert kinds == [(["n1", "n2"], {"a100": 4}, 0), (["n3", "n4"], {}, 1)]


def waited(job_id, days, minutes, name="p"):
    times = {"Submit": ago(days=days, minutes=minutes), "Start": ago(days=days), "End": ago(days=days, hours=-1)}
    return job(job_id, Cluster="c", Partition=name, **times)


def test_waits_are_those_of_the_runs_that_started_in_the_last_30_days(site):
    site.load([waited(n, 2, n) for n in range(1, 11)] + [waited(11, 29, 60 * 24 * 100), waited(12, 31, 999)])
    load(site, partition("p"))
    assert_has(rows_of(site)["p"], waits=11, wait_median_s=6 * 60, wait_p90_s=10 * 60)


def test_waits_by_hour_of_the_week_go_by_the_sites_clock(site):
    site.configure(site={"timezone": "Asia/Tokyo"})
    day = ago(days=10)[:10]
    rows = [
        job(
            n,
            Cluster="c",
            Partition="p",
            Submit=f"{day}T20:00:00Z",
            Start=f"{day}T20:{n:02}:00Z",
            End=f"{day}T22:00:00Z",
        )
        for n in (1, 2, 9)
    ]
    site.load(rows)
    load(site, partition("p"))
    weekday = date.fromisoformat(day).isoweekday() % 7 + 1
    assert detail(site)["waits_by_hour"] == [{"weekday": weekday, "hour": 5, "waits": 3, "median_s": 120}]


def test_changes_are_dated_and_a_retired_partition_keeps_its_history(site):
    site.load([waited(1, 40, 1, "old"), waited(2, 400, 1, "older")])
    readings = [
        (partition("p", MaxTime="01:00:00", QoS="q") + partition("old"), qos(q={"MaxTRES": "cpu=8"})),
        (partition("p", MaxTime="01:00:00", QoS="q") + partition("old"), qos(q={"MaxTRES": "cpu=16"})),
        (partition("p", MaxTime="02:00:00", QoS="q") + partition("new"),),
    ]
    for days, texts in zip((30, 20, 10), readings):
        load(site, *texts, at=ago(days=days))

    def changes(name):
        return [(row["at"][:19], row["field"], row["from"], row["to"]) for row in detail(site, name)["changes"]]

    assert changes("p") == [(ago(days=10), "time_limit_s", HOUR, 2 * HOUR), (ago(days=20), "max_cpus", 8, 16)]
    assert changes("new") == [(ago(days=10), "created", None, None)]
    assert changes("old") == [(ago(days=10), "retired", None, None)]
    assert_has(detail(site, "old")["partition"], state="RETIRED", may_use=False)
    assert_has(detail(site, "old")["history"], jobs=1, cpu_hours=4.0)
    assert [row["name"] for row in site.run("partitions", "--format=json").json["retired"]] == ["old", "older"]


def test_a_percentage_is_not_shown_as_a_change_of_cpus(site):
    for days, share in ((30, 25), (20, 50)):
        relative = qos(q={"MaxTRES": f"cpu={share}", "Flags": "Relative"})
        load(site, partition("p", QoS="q"), relative, at=ago(days=days))
    assert detail(site, "p")["changes"] == []


def test_a_name_that_two_clusters_have_needs_the_cluster(site):
    load(site, partition("p", MaxTime="01:00:00"), cluster="a")
    load(site, partition("p") + partition("q"), cluster="b")
    service = site.serve()
    assert "name the cluster" in assert_problem(service.get("partitions/p"), 400)
    assert service.json("partitions/p", cluster="a")["partition"]["time_limit_s"] == HOUR
    assert "#SBATCH --clusters=b\n" in service.json("partitions/q")["header"]
    assert [row["name"] for row in service.json("partitions", cluster="b")["rows"]] == ["p", "q"]


def test_the_batch_header_is_within_the_limits_and_meets_the_minimums(site):
    load(
        site,
        partition("p", QoS="q", MaxTime="00:20:00", MinNodes=2, DefMemPerCPU=700, AllowAccounts="other"),
        node("n1", "p", Gres="gpu:v100:4"),
        qos(q={"MinTRES": "cpu=7,gres/gpu=4"}),
        associations(account("lab"), account("other"), member("ada", "lab"), member("ada", "other")),
    )
    assert detail(site)["header"].replace("#SBATCH ", "").split() == [
        "#!/bin/bash", "--partition=p", "--account=other", "--time=00:20:00", "--nodes=2", "--cpus-per-task=4",
        "--mem-per-cpu=700M", "--gres=gpu:v100:2",
    ]  # fmt: skip


def test_it_says_what_slurm_does_silently_and_only_where_it_does(site):
    load(
        site,
        config(),
        partition("plain", DefaultTime="00:10:00", MaxTime="01:00:00", DefMemPerCPU=1024, QoS="strict")
        + partition("p", MaxTime="01:00:00", MaxMemPerCPU=2048, QoS="lax")
        + partition("whole", OverSubscribe="EXCLUSIVE", ReqResv="YES"),
        node("n1", "p", Gres="gpu:2", ThreadsPerCore=2) + node("n2", "plain,whole"),
        qos(lax={"MaxTRES": "cpu=8"}, strict={"MaxTRES": "cpu=8", "Flags": "DenyOnLimit"}),
    )
    assert {name: detail(site, name)["surprises"] for name in ("plain", "p", "whole")} == {
        "plain": [],
        "p": ["memory_adds_cpus", "default_time_is_limit", "gpus_must_be_asked", "whole_cores", "over_limit_waits"],
        "whole": ["default_memory_is_node", "whole_nodes", "needs_reservation"],
    }


def test_a_partition_is_preempted_by_higher_tiers_on_its_nodes(site):
    load(
        site,
        config(PreemptType="preempt/partition_prio", PreemptMode="REQUEUE"),
        partition("p", PreemptMode="REQUEUE", GraceTime=60)
        + partition("owners", PriorityTier=5, PreemptMode="REQUEUE")
        + partition("elsewhere", PriorityTier=9),
        node("n1", "p,owners") + node("n2", "elsewhere"),
    )
    assert detail(site)["preemption"] == {"mode": "REQUEUE", "grace_s": 60, "by_kind": "partition", "by": ["owners"]}
    assert detail(site, "owners")["preemption"] is None


def test_preemption_by_qos_goes_by_the_jobs_own(site):
    load(
        site,
        config(PreemptType="preempt/qos", PreemptMode="REQUEUE"),
        partition("p", AllowQos="low") + partition("q", QoS="low"),
        qos(low={"PreemptMode": "cancel", "GraceTime": "00:02:00"}, high={"Preempt": "low"}),
        associations(account("lab"), member("ada", "lab", QOS="low,normal")),
    )
    assert detail(site)["preemption"] == {"mode": "CANCEL", "grace_s": 120, "by_kind": "qos", "by": ["high"]}
    assert detail(site, "q")["preemption"] is None


def test_maintenance_is_shown_until_it_is_called_off(site):
    course = maintenance("ada-course", ago(days=-1), ago(days=-2), flags="SPEC_NODES")
    load(site, partition("p"), maintenance("upgrade", ago(days=-5), ago(days=-6)) + course, at=ago(hours=1))
    assert [(row["name"], row["start"][:19]) for row in detail(site)["maintenance"]] == [("upgrade", ago(days=-5))]
    load(site, course)
    assert detail(site)["maintenance"] == []


@pytest.mark.parametrize(
    "settings, kind, weights",
    [
        ({}, "fifo", []),
        ({"PriorityType": "priority/multifactor", "PriorityWeightAge": 0}, "fifo", []),
        (
            {"PriorityType": "priority/multifactor", "PriorityWeightAge": 1000, "PriorityWeightFairShare": 6000,
             "PriorityWeightQOS": 0, "PriorityWeightTRES": "CPU=1000,GRES/gpu=2000"},
            "multifactor",
            [("fair_share", 0.6), ("tres", 0.3), ("age", 0.1)],
        ),
    ],
)  # fmt: skip
def test_priority_is_described_from_the_weights(site, settings, kind, weights):
    load(site, config(**settings))
    (policy,) = site.run("partitions", "--format=json").json["priority"]
    assert (policy["kind"], [(row["factor"], row["share"]) for row in policy["weights"]]) == (kind, weights)


def test_a_fair_share_is_compared_with_each_other_users_best(site):
    factors = [("ada", "lab", 0.5), ("bo", "lab", 0.2), ("cy", "lab", 0.1), ("cy", "x", 0.9), ("root", "root", 1.0)]
    load(site, shares(*({"Account": of, "User": user, "FairShare": factor} for user, of, factor in factors)))
    reply = site.run("partitions", "--format=json", "--user=ada").json
    assert reply["fair_share"] == [{"cluster": "c", "account": "lab", "factor": 0.5, "ahead_of": 0.5}]


def test_a_total_bounds_one_job_too_and_a_limit_of_zero_shuts_the_door(site):
    tree = associations(account("lab"), member("ada", "lab"), member("bo", "lab", MaxSubmit=0))
    partitions = partition("p", QoS="q") + partition("empty", Nodes="(null)", TotalNodes=0, TotalCPUs=0)
    load(site, partitions, qos(q={"MaxTRESPU": "cpu=4", "GrpTRES": "gres/gpu=6"}), tree)
    assert_has(rows_of(site)["p"], max_cpus=4, max_gpus=6, may_use=True)
    assert column(site, "why_not", "bo") == {"p": "limit", "empty": "closed"}


def test_a_users_qos_are_those_of_the_association_that_slurm_would_take(site):
    tree = associations(account("lab"), member("ada", "lab", QOS="a,b"), member("ada", "lab", Partition="only-a"))
    load(site, partition("p") + partition("only-a", AllowQos="a"), tree)
    assert "#SBATCH --qos=a\n" in site.run("partition", "p", "--user=ada").stdout
    assert column(site, "why_not") == {"p": None, "only-a": "qos"}


def test_the_batch_header_follows_each_kind_of_limit(site):
    cases = {
        "memory": ({"MinTRES": "mem=64G"}, "--mem=65536M"),
        "typed": ({"MinTRES": "gres/gpu:v100=2"}, "--gres=gpu:v100:2"),
        "barred": ({"MaxTRES": "gres/gpu:a100=0"}, "--gres=gpu:v100:1"),
        "minutes": ({"MaxTRESMins": "cpu=30"}, "--time=00:30:00"),
        "no-gpus": ({"MaxTRESPU": "gres/gpu=0"}, None),
        "mixed": ({}, None),
    }
    nodes = node("n1", ",".join(cases), Gres="gpu:a100:2,gpu:v100:2") + node("n2", "mixed")
    partitions = "".join(partition(name, QoS=name) for name in cases)
    load(site, partitions, nodes, qos(**{name: limit for name, (limit, _) in cases.items()}))
    for name, (_, line) in cases.items():
        header = detail(site, name)["header"]
        assert f"#SBATCH {line}\n" in header if line else "--gres" not in header, name


def test_a_hidden_partition_has_a_page_for_those_who_use_it(site):
    load(site, partition("p", Hidden="YES"), squeue(running(1, "daemon")))
    service = site.serve()
    assert [service.get("partitions/p", user).status for user in ("daemon", "nobody")] == [200, 404]


@pytest.mark.parametrize(
    "of_partition, own, most",
    [
        ({"MaxTRES": "cpu=25", "Flags": "Relative"}, {}, 16),  # of the partition's 64
        ({}, {"MaxTRESPU": "cpu=25", "Flags": "Relative"}, 24),  # of the cluster's 96
        ({"MaxTRES": "billing=0", "Flags": "Relative"}, {}, 30),
        ({}, {"LimitFactor": "1.5"}, 45),
        ({"LimitFactor": "0.5"}, {"LimitFactor": "2"}, 15),
        ({"MaxTRES": "cpu=40"}, {"LimitFactor": "2"}, 40),
    ],
)
def test_a_qos_may_give_percentages_or_multiply_the_accounts_limits(site, of_partition, own, most):
    load(
        site, partition("p", QoS="part"), node("n1", "p") + node("n2", "p") + node("n3", "other"),
        qos(part=of_partition, normal=own), associations(account("lab", GrpTRES="cpu=30"), member("ada", "lab")),
    )
    assert site.run("partitions", "--user=ada", "--format=json").json["rows"][0]["max_cpus"] == most
