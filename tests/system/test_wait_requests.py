"""Which partitions take a request, why the others do not, and the comparison of requests."""

import pytest

from harness.process import ME
from harness.sacct import job
from harness.saved_cluster import account, ago, associations, config, load, member, node, partition, qos
from harness.saved_cluster import running, squeue
from harness.wire import assert_problem

HOUR = 3600
USER = "daemon"

PARTITIONS = {
    "main": {"Default": "YES", "MaxTime": "2-00:00:00", "MaxMemPerCPU": 4096, "DefMemPerCPU": 1024},
    "quick": {"MaxTime": "00:30:00", "QoS": "small", "MaxNodes": 1, "MaxMemPerCPU": 4096},
    "gpu": {"Nodes": "g[1-2]", "QoS": "gpus"},
    "whole": {"OverSubscribe": "EXCLUSIVE", "MinNodes": 2, "MaxMemPerNode": 32768},
    "paid": {"AllowAccounts": "grant", "AllowQos": "fast"},
    "theirs": {"AllowAccounts": "others"},
    "off": {"State": "DOWN"},
    "gone": {"State": "INACTIVE"},
    "course": {"ReqResv": "YES"},
    "broken": {"Nodes": "b1", "TotalNodes": 1},
    "secret": {"Hidden": "YES"},
}
ON_CPU_NODES = "main,quick,whole,paid,theirs,off,gone,course,secret"
NODES = (
    node("n1", ON_CPU_NODES) + node("n2", ON_CPU_NODES)
    + node("g1", "gpu", Gres="gpu:A100:4") + node("g2", "gpu", Gres="gpu:1g.5gb:7")
    + node("b1", "broken", State="DOWN")
)  # fmt: skip

GUIDE_TESTS = [(24, 12, "13:55:00", "10:00:00"), (24, 8, "11:15:00", "06:00:00"),
               (48, 12, "06:30:00", "25:00:00"), (48, 1, "03:00:00", "3-00:00:00")]  # fmt: skip


@pytest.fixture(scope="module")
def service(module_site):
    minutes = {"main": 60, "quick": 0, "gpu": 5, "whole": 600, "paid": 20}
    module_site.load([
        job(100 * i + n, Partition=name, Submit=ago(hours=n, minutes=wait), Start=ago(hours=n), Elapsed="00:01:00",
            End=ago(hours=n, minutes=-1), Cluster="c")
        for i, (name, wait) in enumerate(minutes.items()) for n in range(1, 26)
    ])  # fmt: skip
    load(
        module_site,
        "".join(partition(name, **changes) for name, changes in PARTITIONS.items()), NODES, config(), squeue(),
        qos(small={"MaxTRES": "cpu=4"}, gpus={"MinTRES": "gres/gpu=1", "MaxTRESPU": "gres/gpu:a100=2"}, fast={}),
        associations(account("lab"), account("grant"), account("others"), member(USER, "lab"),
                     member(USER, "grant", QOS="fast,normal")),
    )  # fmt: skip
    return module_site.serve()


def ask(service, caller=USER, **request):
    return service.json("wait", caller, **{"cpus": 1, "time": 10, **request})


def verdict(service, **request):
    """Of one partition: its row, or why not and the limit's resource, value and what was asked."""
    answer = ask(service, **request)
    (row,) = answer["rows"] + answer["excluded"]
    figures = [row["limit"][name] for name in ("resource", "value", "asked") if row.get("limit")]
    return (row["why_not"], *figures) if "why_not" in row else row


def test_the_rows_are_where_it_fits_best_first_and_the_rest_say_why_not(service):
    answer = ask(service)
    assert [row["partition"] for row in answer["rows"]] == ["quick", "paid", "main", "whole"]
    # The nodes are free and no job waits, so the recent waits show only in the bound.
    assert all(row["median_s"] < 60 for row in answer["rows"])
    assert [row["p90_s"] for row in answer["rows"][1:]] == [pytest.approx(60 * m, rel=0.1) for m in (20, 60, 600)]
    assert {row["partition"]: row["why_not"] for row in answer["excluded"]} == {
        "gpu": "under_minimum", "theirs": "account", "off": "down", "gone": "closed", "course": "reservation",
        "broken": "nodes_down",
    }  # fmt: skip


@pytest.mark.parametrize(
    "request_, expected",
    [
        ({"partition": "quick", "time": 31}, ("over_limit", "time_s", 1800, 1860)),
        ({"partition": "quick", "cpus": 5}, ("over_limit", "cpu", 4, 5)),
        ({"partition": "quick", "cpus": 2, "nodes": 2}, ("over_limit", "node", 1, 2)),
        ({"partition": "main", "time": "UNLIMITED"}, ("over_limit", "time_s", 48 * HOUR, 2**31 - 1)),
        ({"partition": "main", "cpus": 65}, ("too_large", "cpu", 64, 65)),
        ({"partition": "main", "cpus": 33, "nodes": 1}, ("too_large", "cpu", 32, 33)),
        ({"partition": "main", "cpus": 40, "tasks": 1}, ("too_large", "cpu", 32, 40)),
        ({"partition": "main", "cpus": 60, "tasks": 3}, ("too_large", "cpu", 40, 60)),
        ({"partition": "main", "cpus": 3, "nodes": 3}, ("too_large", "node", 2, 3)),
        ({"partition": "main", "mem": "65G"}, ("too_large", "mem", 65536, 66560)),
        ({"partition": "main", "gpus": 1}, ("no_gpus",)),
        ({"partition": "main", "account": "others"}, ("account",)),
        ({"partition": "main", "account": "lab", "qos": "fast"}, ("qos",)),
        ({"partition": "main", "qos": "nonesuch"}, ("qos",)),
        ({"partition": "paid", "account": "lab"}, ("account",)),
        ({"partition": "paid", "qos": "normal"}, ("qos",)),
        ({"partition": "gpu", "gpus": "h100:1"}, ("gpu_type",)),
        ({"partition": "gpu", "gpus": "a100:3"}, ("over_limit", "gres/gpu:a100", 2, 3)),
        ({"partition": "gpu", "gpus": "1g.5gb:8"}, ("too_large", "gres/gpu", 7, 8)),
        ({"partition": "gpu", "gpus": "1g.5gb:1", "cpus": 33}, ("too_large", "cpu", 32, 33)),
        ({"partition": "whole", "nodes": 1}, ("under_minimum", "node", 2, 1)),
        ({"partition": "whole", "mem": "33G"}, ("over_limit", "mem", 32768, 33792)),
    ],
)
def test_why_a_request_does_not_fit(service, request_, expected):
    assert verdict(service, **request_) == expected


@pytest.mark.parametrize(
    "request_, cpus, caveats",
    [
        ({"partition": "quick", "time": 30, "cpus": 4}, 4, []),
        ({"partition": "main", "cpus": 64}, 64, []),
        ({"partition": "main", "cpus": 40, "tasks": 2}, 40, []),
        ({"partition": "main", "cpus": 2, "mem": "8G"}, 2, []),
        ({"partition": "main", "cpus": 2, "mem": "8193"}, 3, ["more_cpus"]),
        ({"partition": "main", "cpus": 2, "nodes": 2, "mem": "64gb"}, 32, ["more_cpus"]),
        ({"partition": "gpu", "gpus": "A100:2"}, 1, []),
        ({"partition": "gpu", "gpus": 11, "cpus": 2}, 2, []),
        ({"partition": "whole", "cpus": 2}, 64, ["whole_nodes"]),
    ],
)
def test_what_a_request_at_the_edge_is_given(service, request_, cpus, caveats):
    row = verdict(service, **request_)
    assert (row["cpus"], row["caveats"]) == (cpus, caveats)


@pytest.mark.parametrize(
    "request_, lines",
    [
        ({"partition": "paid"}, "partition=paid account=grant qos=fast time=00:10:00 ntasks=1 cpus-per-task=1"),
        ({"partition": "main", "cpus": 8, "nodes": 1, "time": "1-12", "mem": "1.5G"},
         "partition=main time=1-12:00:00 nodes=1 ntasks=1 cpus-per-task=8 mem=1536M"),
        ({"partition": "main", "cpus": 48, "tasks": 24, "nodes": 2, "mem": "16G"},
         "partition=main time=00:10:00 nodes=2 ntasks=24 cpus-per-task=2 mem=16G"),
        ({"partition": "gpu", "cpus": 4, "gpus": "a100:1"},
         "partition=gpu time=00:10:00 ntasks=1 cpus-per-task=4 gres=gpu:A100:1"),
        ({"partition": "gpu", "cpus": 4, "gpus": 3, "nodes": 2},
         "partition=gpu time=00:10:00 nodes=2 ntasks=4 cpus-per-task=1 gpus=3"),
    ],
)  # fmt: skip
def test_the_sbatch_lines(service, request_, lines):
    named = {"account": "lab"} if request_["partition"] != "paid" else {}
    written = verdict(service, **request_, **named)["sbatch"].replace("#SBATCH --account=lab\n", "")
    assert written == "".join(f"#SBATCH --{line}\n" for line in lines.split())


@pytest.mark.parametrize(
    "name, value",
    [("cpus", ""), ("cpus", 0), ("cpus", "4.5"), ("time", ""), ("time", "2h"), ("time", "-5"), ("mem", "lots"),
     ("mem", "0"), ("mem", "4B"), ("mem", "9P"), ("gpus", "a100"), ("gpus", ":1"), ("gpus", "x" * 64 + ":1"),
     ("tasks", 3), ("nodes", 5)],
)  # fmt: skip
def test_a_bad_value_is_refused_by_its_name(service, name, value):
    assert assert_problem(service.get("wait", **{"cpus": 4, "time": 10, name: value}), 400).startswith(f"{name}: ")


def test_a_type_of_gpu_is_the_same_in_nodes_accounting_and_requests_whatever_its_case(other_site):
    nodes = node("g1", "gpu", Gres="gpu:A100:1") + node("g2", "gpu", Gres="gpu:V100:1")
    holder = running(1, USER, PARTITION="gpu", NODELIST="g1", TRES_ALLOC="cpu=1,node=1,gres/gpu=1,gres/gpu:a100=1")
    load(other_site, partition("gpu", Nodes="g[1-2]"), nodes, squeue(holder))
    service = other_site.serve()
    taken, free = (verdict(service, gpus=gpus)["median_s"] for gpus in ("A100:1", "v100:1"))
    assert taken > 600 > free


def test_several_partitions_may_be_named_as_for_sbatch(service):
    assert [row["partition"] for row in ask(service, partition="whole,main")["rows"]] == ["main", "whole"]
    assert '"secret"' in assert_problem(service.get("wait", USER, cpus=1, time=1, partition="main,secret"), 404)


def test_a_hidden_partition_is_one_that_does_not_exist(service):
    for name in ("secret", "nonesuch"):
        assert name in assert_problem(service.get("wait", USER, cpus=1, time=1, partition=name), 404)
    assert "secret" not in str(ask(service, include="planner"))
    assert verdict(service, caller=None, partition="secret", user=USER)["partition"] == "secret"


def test_a_stranger_to_slurm_may_use_nothing_but_an_admin_is_shown_anybodys_terms(service):
    assert ask(service, "nobody")["rows"] == []
    assert all("access_unknown" in row["caveats"] for row in ask(service, ME)["rows"]) and ask(service, ME)["rows"]
    assert service.get("wait", "nobody", cpus=1, time=1, user=USER).status == 403


def test_the_changes_are_smaller_requests_each_in_its_best_partition(service):
    def changes(**request):
        answer = ask(service, include="planner", account="lab", **request)
        return [(c["change"], *(c["request"][n] for n in ("cpus", "time_limit_s", "gpus", "gpu_type")), c["partition"])
                for c in answer["changes"]]  # fmt: skip

    assert changes(cpus=4, time=180) == [
        ("fewer_cpus", 2, 3 * HOUR, 0, None, "main"), ("fewer_cpus", 1, 3 * HOUR, 0, None, "main"),
        ("shorter_time", 4, 5400, 0, None, "main"), ("shorter_time", 4, 2700, 0, None, "main"),
        ("shorter_time", 4, 1800, 0, None, "quick"),
    ]  # fmt: skip
    assert changes(gpus="a100:2") == [
        ("fewer_gpus", 1, 600, 1, "a100", "gpu"),
        ("gpu_slice", 1, 600, 2, "1g.5gb", "gpu"),
    ]
    choices = ask(service, include="planner", partition="main")["choices"]
    assert {name: sorted(items) for name, items in choices.items()} == {
        "partitions": sorted(set(PARTITIONS) - {"secret"}), "gpu_types": ["1g.5gb", "a100"],
        "accounts": ["grant", "lab"], "qos": ["fast", "normal"],
    }  # fmt: skip


def test_the_command_says_it_in_words(service, module_site):
    text = module_site.run("wait", "--cpus=8", "--time=3-0", f"--user={USER}").stdout
    assert "The best choice is paid: usually at once; 9 times in 10 within 2" in text
    assert "paid: with --qos=fast" in text
    assert "Not main: partition main allows 2 d, and the job has 3 d" in text
    text = module_site.run("wait", "--cpus=1", "--time=1", "--mem=20G", "--partition=quick").stdout
    assert "allows 4 CPUs, and the job has 5 CPUs once Slurm adds some to cover its memory" in text
    assert "cpus" in module_site.run("wait", status=2).stderr
    assert "--cpus describes a new job" in module_site.run("wait", 5, "--cpus=1", status=2).stderr


def test_a_partition_for_tests_or_desktops_is_advised_only_if_no_other_will_do(other_site):
    purposes = {"debug": [], "latest": [], "guinness": [], "GUI-cpu": ["interactive"], "interactive2": ["interactive"],
                "cpu_test": ["debugging"], "dev-g": ["debugging"], "pdebug": ["debugging"]}  # fmt: skip
    kept = ",".join(name for name, purpose in purposes.items() if purpose)
    terms = {"debug": {"Default": "YES"}, "pdebug": {"MaxTime": "00:40:00"}, "GUI-cpu": {"MaxTime": "UNLIMITED"}}
    other_site.load([
        job(i + 1, Partition=name, Submit=ago(hours=2 if purpose else 5), Start=ago(hours=2), Elapsed="00:01:00",
            End=ago(hours=2, minutes=-1), Cluster="c")
        for i, (name, purpose) in enumerate(purposes.items())
    ])  # fmt: skip
    partitions = "".join(partition(name, **{"MaxTime": "02:00:00", **terms.get(name, {})}) for name in purposes)
    load(other_site, partitions, node("n1", "debug,latest,guinness") + node("n2", kept), config(), squeue())
    service = other_site.serve()

    rows = ask(service)["rows"]
    assert {row["partition"]: [c for c in row["caveats"] if c != "access_unknown"] for row in rows} == purposes
    assert [row["rank"] for row in rows] == [4, 5, 6, 7, 8, 1, 2, 3]
    changes = ask(service, time=120, include="planner")["changes"]
    assert [(c["request"]["time_limit_s"], c["partition"]) for c in changes] == [(HOUR, "debug"), (1800, "debug")]
    asked = compare(service, "cpus=1,time=10", "cpus=1,time=10,partition=pdebug", "cpus=1,time=180")
    assert [row["partition"] for row in asked] == ["debug", "pdebug", "GUI-cpu"]


def test_a_slightly_shorter_median_does_not_outrank_a_far_shorter_bound(other_site):
    minutes = {"erratic": [30] * 12 + [3000] * 8, "steady": [40] * 20}
    other_site.load([
        job(100 * i + n, Partition=name, Submit=ago(hours=n, minutes=wait), Start=ago(hours=n), Elapsed="00:01:00",
            End=ago(hours=n, minutes=-1))
        for i, name in enumerate(minutes) for n, wait in enumerate(minutes[name], 1)
    ])  # fmt: skip
    rows = other_site.run("wait", "--cpus=1", "--time=10", "--format=json").json["rows"]
    assert [(row["partition"], row["rank"]) for row in rows] == [("erratic", 2), ("steady", 1)]


def compare(service, *alternatives):
    return service.json("plan", USER, compare=";".join(alternatives))["rows"]


def test_the_guides_four_tests_rank_the_second_first(service):
    rows = compare(service, *(f"cpus={c},tasks=24,nodes={n},time=1-0,run={r},wait={w}" for c, n, r, w in GUIDE_TESTS))
    assert [row["rank"] for row in rows] == [2, 1, 3, 4]
    assert [divmod(row["total_s"] // 60, 60) for row in rows] == [(23, 55), (17, 15), (31, 30), (75, 0)]
    assert [row["cpu_hours"] for row in rows] == [334, 270, 312, 144]
    assert "#SBATCH --nodes=8\n#SBATCH --ntasks=24\n#SBATCH --cpus-per-task=1\n" in rows[1]["sbatch"]


def test_an_alternative_waits_as_estimated_and_costs_what_slurm_would_give(service):
    gpu, whole, too_long, nowhere = compare(
        service,
        "cpus=2,gpus=a100:2,time=60,run=0:30:00", "cpus=2,partition=whole,time=60,run=0:15:00,wait=0",
        "cpus=1,time=10,run=0:10:01", "cpus=1,time=10,run=0:01:00,partition=nonesuch",
    )  # fmt: skip
    estimate = verdict(service, partition="gpu", cpus=2, gpus="a100:2", time=60)
    assert (gpu["total_s"], gpu["total_p90_s"]) == (estimate["median_s"] + 1800, estimate["p90_s"] + 1800)
    assert (gpu["rank"], gpu["basis"], gpu["cpu_hours"], gpu["gpu_hours"]) == (2, "recent", 1, 1)
    assert (whole["rank"], whole["basis"], whole["total_s"], whole["cpu_hours"]) == (1, "given", 900, 16)
    assert (too_long["rank"], too_long["total_s"], too_long["outlasts_limit"]) == (None, None, True)
    assert (nowhere["rank"], nowhere["why_not"]) == (None, "no_partition")


@pytest.mark.parametrize(
    "text, message",
    [("", "give the alternatives"), ("cpus=1,time=1;" * 5, "at most 4"), ("cpus=1,time=1;cpus", "alternative 2: "),
     ("cpus=1,time=1,run=13:55", "alternative 1: run: "), ("cpus=1,time=1,colour=red", "unknown key"),
     ("cpus=1,cpus=2,time=1", "given twice"), ("=,time=1", "unknown key")],
)  # fmt: skip
def test_a_bad_comparison_is_refused_with_its_cause(service, text, message):
    assert message in assert_problem(service.get("plan", compare=text), 400)


def test_a_cluster_that_has_long_been_silent_is_offered_only_by_name(site):
    recent = {"Submit": ago(hours=2), "Start": ago(hours=2), "End": ago(hours=1)}
    site.load([job(1, Cluster="old", Partition="past"), job(2, Cluster="new", Partition="present", **recent)])
    service = site.serve()
    assert [row["partition"] for row in ask(service)["rows"]] == ["present"]
    assert [row["partition"] for row in ask(service, cluster="old")["rows"]] == ["past"]


def test_no_change_leads_a_job_without_gpus_to_their_nodes(site):
    load(site, partition("main", QoS="small") + partition("gpu", QoS="wide", Nodes="g1"),
         node("n1", "main") + node("g1", "gpu", Gres="gpu:4"),
         qos(small={"MaxTRES": "cpu=8"}, wide={"MaxTRES": "cpu=16"}))
    changes = ask(site.serve(), ME, cpus=32, include="planner")["changes"]
    assert [(change["request"]["cpus"], change["partition"]) for change in changes] == [(8, "main")]
