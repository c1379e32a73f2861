"""`quipu import cluster` on what a real Slurm wrote: what each value means, and where and when it is stored."""

import gzip
import re

import pytest

from harness.figures import assert_has
from harness.paths import CHECKOUT, LAB
from harness.sacct import job
from harness.stored_cluster import ADVISED, StoredCluster

PARTITIONS = (LAB / "scontrol-partition.txt").read_text()
ASSOCIATIONS = (LAB / "sacctmgr-assoc.psv").read_text()
MINUTE, HOUR, DAY = 60, 3600, 86400

# The published table of the site that the lab copies: time, CPUs, default and most GiB a CPU, and the GPU.
PUBLISHED = {
    "debug-cpu": (30 * MINUTE, 2, 1, 2, []),
    "gui-cpu": (12 * HOUR, 8, 1, 4, []),
    "short-cpu": (5 * DAY, 64, 1, 4, []),
    "long-cpu": (15 * DAY, 32, 1, 4, []),
    "debug-gpu-small": (30 * MINUTE, 2, 1, 2, ["1g.5gb"]),
    "gui-gpu-small": (12 * HOUR, 8, 1, 4, ["1g.5gb"]),
    "short-gpu-small": (5 * DAY, 64, 1, 8, ["1g.5gb"]),
    "long-gpu-small": (15 * DAY, 32, 1, 8, ["1g.5gb"]),
    "debug-gpu-big": (30 * MINUTE, 2, 1, 2, ["a100"]),
    "gui-gpu-big": (12 * HOUR, 8, 1, 4, ["a100"]),
    "short-gpu-big": (5 * DAY, 64, 1, 8, ["a100"]),
    "long-gpu-big": (15 * DAY, 32, 1, 8, ["a100"]),
}


@pytest.fixture
def stored(site, postgres):
    return StoredCluster(site, postgres)


@pytest.fixture(scope="module")
def advised(module_site, postgres):
    cluster = StoredCluster(module_site, postgres)
    cluster.summary = cluster.load(*sorted(ADVISED.iterdir()))
    return cluster


def sources(site):
    return {(row["source"], row["cluster"]): row["state"] for row in site.run("status", "--format=json").json["rows"]}


def test_every_lab_file_imports_and_the_partitions_are_the_published_ones(site, stored):
    files = [path for kind in ("scontrol", "sacctmgr", "sshare", "squeue", "sreport") for path in LAB.glob(f"{kind}*")]
    summary = stored.load(*files)
    assert sorted(row["kind"] for row in summary["rows"] if not row["needed"]) == [
        "sreport's totals", "sreport's totals", "trackable resources",
    ]  # fmt: skip
    assert [row["kind"] for row in summary["missing"]] == ["configuration", "priorities"]
    assert [
        (row["name"], (row["time_limit_s"], row["max_cpus"], row["default_mem_per_cpu_mib"] / 1024,
                       row["max_mem_per_cpu_mib"] / 1024, row["gpu_types"]))
        for row in site.run("partitions", "--format=json").json["rows"]
    ] == list(PUBLISHED.items())  # fmt: skip


def test_the_advised_files_leave_nothing_to_say(advised):
    assert_has(advised.summary, cluster="lab", missing=[])
    assert [note for note in advised.summary["notes"] if "if the files are old" not in note] == []
    assert [row for row in advised.summary["rows"] if row["notes"] or row["rejects"]] == []


def test_the_manual_gives_the_commands_that_the_summary_gives(stored):
    manual = (CHECKOUT / "docs/reference/import-cluster.md").read_text()
    missing = stored.load(ADVISED / "config.txt")["missing"]
    assert len(missing) == 11
    assert [row["command"] for row in missing if f"\n{row['command']} > " not in manual] == []


def test_configuration(advised):
    (row,) = advised.rows("slurm_config")
    assert_has(row, version="22.05.8", priority_type="multifactor", scheduler_type="backfill", preempt_type="none")
    assert_has(row, enforces=["associations", "limits", "qos"], half_life_s=7 * DAY, favor_small=False)
    assert_has(row["priority_weights"], age=1000, fair_share=10000, job_size=100, qos=0)


def test_partitions(advised):
    rows = advised.by("name", "slurm_partition")
    assert_has(rows["long-cpu"], default_time_s=HOUR, deny_accounts=["guests"], max_nodes=1, whole_nodes=True)
    assert_has(rows["long-gpu-small"], allow_accounts=["bio", "beamline"], hidden=True, whole_nodes=False)
    assert [name for name, row in rows.items() if row["is_default"]] == ["short-cpu"]
    assert not {"allow_accounts", "max_nodes", "min_nodes", "default_time_s"} & set(rows["short-cpu"])


def test_nodes_and_a_reason_that_looks_like_a_key(advised):
    assert_has(advised.by("name", "slurm_node")["gpu02"], cpus=64, memory_mib=524288, gpus={"1g.5gb": 21})
    states = advised.by("name", "node_state")
    assert_has(states["gpu02"], takes_jobs=True, used_cpus=2, used_gpus={"1g.5gb": 4})
    assert_has(states["cpu02"], takes_jobs=False, state="IDLE+DRAIN", used_gpus={})
    assert [row["reason"] for row in advised.rows("node_event")] == ["bad DIMM State=IDLE | see ticket"] * 2


def test_limits(advised):
    rows = advised.by("name", "slurm_qos")
    assert_has(rows["urgent"], priority=100, preempts=["normal"], preempt_mode="REQUEUE", grace_s=120)
    assert rows["urgent"]["limits"] == {
        "group": {"cpu": 100, "mem": 1500 * 1024},
        "group_minutes": {"cpu": 1000000, "time_s": 100 * MINUTE},
        "node": {"mem": 1001},
        "job": {"time_s": DAY},
        "job_minimum": {"cpu": 2},
    }
    assert rows["short-gpu-small"]["limits"]["user"] == {"gres/gpu": 4, "jobs": 10, "submitted_jobs": 500}


def test_associations(advised):
    rows = {(row["account"], row.get("login")): row for row in advised.rows("slurm_association")}
    assert_has(rows["bio", None], parent="root", qos=["normal", "urgent"], default_qos="normal")
    assert_has(rows["bio", None]["limits"], group={"cpu": 128}, user={"jobs": 50})
    assert (rows["genomics", "ana"]["is_default"], rows["bio", "ana"]["is_default"]) == (True, False)
    assert rows["beamline", "elisa"]["partition"] == "short-cpu"


def test_a_reservation_touches_the_partitions_of_its_nodes(advised):
    rows = advised.by("name", "reservation")
    assert_has(rows["upgrade"], is_maintenance=True, cpus=256, start_time="2027-01-14T20:24:02+00:00")
    assert sorted(rows["upgrade"]["partitions"]) == sorted(PUBLISHED)
    assert_has(rows["course"], is_maintenance=False, partitions=[name for name in PUBLISHED if "small" in name])


def test_the_queue(advised):
    rows = advised.by("id", "queued_job")
    assert_has(rows["8_[3-9]"], tasks=7, raw_number=8, reason="QOSMaxGRESPerUser", priority=4457, time_limit_s=HOUR)
    assert_has(rows["8_1"], raw_number=13, state="RUNNING", node_list="gpu02")
    assert rows["8_1"]["resources"] == dict(cpu=1, mem=1024, node=1, billing=1) | {"gres/gpu": 2, "gres/gpu:1g.5gb": 2}
    assert_has(rows["11+1"], raw_number=12, time_limit_s=5 * MINUTE)
    (priority,) = advised.rows("job_priority")
    assert_has(priority["factors"], fair_share=4444, job_size=13, partition=0)


def test_all_of_squeues_columns_give_the_same_jobs(advised, stored):
    def essence(cluster):
        keys = "raw_number", "login", "name", "state", "priority", "account", "reason", "submit"
        rows = cluster.rows("queued_job")
        return sorted([str(row.get(key)) for key in keys] + [row["resources"].get("gres/gpu")] for row in rows)

    stored.load(LAB / "more" / "squeue-all.psv")
    assert essence(stored) == essence(advised)


def test_the_queue_completes_a_name_that_sprio_cut(advised, stored):
    stored.load(LAB / "more" / "sprio-long.txt")
    assert "partition" not in stored.rows("job_priority")[0]
    stored.load(LAB / "more" / "sprio-long.txt", ADVISED / "queue.txt")
    assert stored.rows("job_priority") == advised.rows("job_priority")


@pytest.mark.parametrize("files", [["more/sacctmgr-assoc-tree.psv"], ["more/sacctmgr-assoc-default.psv", "sshare.psv"]])
def test_indentation_shows_the_parents(advised, stored, files):
    stored.load(*(LAB / name for name in files), ADVISED / "users.txt")
    assert stored.rows("slurm_association") == advised.rows("slurm_association")


def test_it_says_what_a_file_cannot_tell(stored):
    files = LAB / "more" / "sacctmgr-assoc-default.psv", LAB / "squeue.psv", ADVISED / "reservations.txt"
    text = stored.run(*files).stdout
    for words in ("associations, 16 rows", "without a parent: 6", "lacks the columns ACCOUNT", "with the nodes"):
        assert words in text
    assert "partitions: scontrol -a show partition" in text


@pytest.mark.parametrize("gres", ["gpu:a100:2", "gres:gpu:a100:2", "gres/gpu:a100:2", "gres/shard:3,gres/gpu:a100=2"])
def test_each_releases_spelling_of_gpus_for_a_node(stored, gres):
    stored.load(f"JOBID|USER|ST|PARTITION|NODES|TRES_PER_NODE|NODELIST(REASON)\n5|ada|PD|p|3|{gres}|(Priority)\n")
    (row,) = stored.rows("queued_job")
    assert_has(row, reason="Priority", resources={"node": 3, "gres/gpu": 6, "gres/gpu:a100": 6})


@pytest.mark.parametrize(
    "old, new, expected",
    [
        (r"CPUEfctv=64 (CPUTot=64)", r"\1 CoreSpecCount=4", {"cpus": 60}),
        (r"Gres=gpu:a100:5", "Gres=gpu:a100:3(S:0,2),gpu:2(S:1),shard:a100:40", {"gpus": {"a100": 3, "untyped": 2}}),
        (r"GresUsed=.*", "", {"used_gpus": {"a100": 5}}),
        (r"GresUsed=.*", "GresUsed=gpu:(null):2(IDX:0,3),mps:0", {"used_gpus": {"a100": 2}}),
        (r"State=\w+", "State=IDLE+CLOUD+POWERED_DOWN", {"takes_jobs": True}),
        (r"State=\w+", "State=MIXED+NOT_RESPONDING", {"takes_jobs": False}),
        (r"State=\w+", "State=IDLE*", {"takes_jobs": False}),
        (r"CapWatts=n/a", "ReservationName=course", {"cpus": 64}),
    ],
)
def test_each_releases_spelling_of_a_node(stored, old, new, expected):
    stored.load(re.sub(old, new, (LAB / "scontrol-node.txt").read_text()))
    assert_has(stored.by("name", "slurm_node")["gpu01"] | stored.by("name", "node_state")["gpu01"], **expected)


def test_other_spellings_of_later_and_earlier_releases(stored):
    partitions = PARTITIONS.replace("ExclusiveUser=NO", "Exclusive=NODE ExclusiveTopo=NO", 1)
    stored.load(
        partitions.replace(" Nodes", " NodeSets=x Nodes"),
        ASSOCIATIONS.replace("ParentName", "Par Name"),
        "  JOBID PARTITION USER ACCOUNT PRIORITY SITE AGE PARTITION QOSNAME QOS NICE TRES\n"
        "      5 gpu        ada     bio      150    0  10       100  normal  20   -5 cpu=10,gres/gpu=5\n",
    )
    assert_has(stored.by("name", "slurm_partition")["debug-cpu"], whole_nodes=True, node_list="cpu[01-02]")
    assert {row.get("parent") for row in stored.rows("slurm_association")} == {None, "root", "bio", "physics"}
    factors = {"site": 0, "age": 10, "partition": 100, "qos": 20, "nice": -5, "tres": 15}
    assert stored.rows("job_priority") == [{"raw_number": 5, "partition": "gpu", "factors": factors}]


def test_an_empty_list_is_a_reading_too(stored):
    stored.load(ADVISED / "queue.txt", ADVISED / "reservations.txt", options=["--date=2026-01-01"])
    stored.load("JOBID|USER|STATE|PARTITION\n", "No reservations in the system\n", options=["--date=2026-01-02"])
    assert stored.tables("queued_job", "reservation") == [[], []]


def test_the_summary_says_what_changed(stored):
    stored.load(PARTITIONS)
    assert "partitions: nothing new" in stored.run(LAB / "scontrol-partition-oneline.txt").stdout
    assert "1 new or changed, in place of 1" in stored.run(PARTITIONS.replace("00:30:00", "00:20:00", 1)).stdout
    text = stored.run(PARTITIONS.split("\n\n", 1)[1], LAB / "scontrol-node.txt").stdout
    assert "partitions: 1 gone" in text and 'it lacks "debug-cpu"' in text


def test_an_older_reading_is_left_out_and_said_to_be(stored):
    stored.load(PARTITIONS, options=["--date=2025-03-01T12:00", "--timezone=Europe/Prague"])
    older = PARTITIONS.replace("00:30:00", "00:20:00")
    result = stored.run(older, LAB / "sacctmgr-qos.psv", options=["--date=2025-03-01T10:59"])
    assert "partitions: not stored, because a later reading is" in result.stderr
    assert stored.by("name", "slurm_partition")["debug-cpu"]["time_limit_s"] == 30 * MINUTE
    assert len(stored.rows("slurm_qos")) == 13
    assert stored.run(older, options=["--date=2025-03-01T11:01"]).stderr == ""


@pytest.mark.parametrize("option", ["--date=soon", "--date=2199-01-01", "--timezone=X", "--cluster=", "--format=xml"])
def test_wrong_usage_is_no_failure_of_the_source(site, stored, option):
    stored.load(PARTITIONS)
    stored.run(PARTITIONS, options=[option], status=2)
    assert sources(site) == {("import_cluster", "default"): "ok"}


def test_times_are_in_the_given_zone(stored):
    stored.load(ADVISED / "reservations.txt", options=["--timezone=America/Sao_Paulo"])
    assert stored.by("name", "reservation")["upgrade"]["start_time"] == "2027-01-14T23:24:02+00:00"


def test_standard_input_and_gzip(site, stored):
    site.run("import", "cluster", "-", stdin=gzip.compress(PARTITIONS.encode()))
    assert len(stored.rows("slurm_partition")) == 12


def test_which_cluster_a_file_belongs_to(site, stored):
    site.load([job(1, Cluster="lab")])
    assert stored.load(PARTITIONS)["cluster"] == "lab"
    assert stored.load(PARTITIONS, options=["--cluster=Other"])["cluster"] == "other"
    assert "several are known (lab, other)" in stored.refusal(PARTITIONS)
    assert stored.load(PARTITIONS, ASSOCIATIONS)["cluster"] == "lab"
    assert stored.load("CLUSTER: other\nJOBID|USER|ST|PARTITION\n")["cluster"] == "other"
    summary = stored.load(ASSOCIATIONS, options=["--cluster=other"])
    assert summary["cluster"] == "lab" and summary["notes"]
    assert "one cluster at a time" in stored.refusal(PARTITIONS, ASSOCIATIONS, options=["--cluster=other"])


def test_of_a_shared_slurmdbd_one_clusters_rows_are_taken(stored):
    both = ASSOCIATIONS + "1|far|root|||1|normal\n2|far|root||zoe|1|normal\n"
    assert "of the clusters lab, far; choose" in stored.refusal(both)
    summary = stored.load(both, LAB / "sacctmgr-event.psv", LAB / "sacctmgr-reservation.psv", options=["--cluster=far"])
    assert "left out: 15" in summary["rows"][0]["notes"][-1]
    assert stored.load(both)["cluster"] == "far"
    assert [len(rows) for rows in stored.tables("slurm_association", "reservation")] == [2, 0]


def test_each_import_records_how_it_fared(site, stored):
    stored.refusal("nonsense\n")
    site.refusal("nonsense\n")
    site.run("import", "people", site.write("nonsense\n"), status=1)
    assert sources(site) == {(f"import_{name}", None): "failing" for name in ("cluster", "jobs", "people")}
    stored.load(ASSOCIATIONS)
    site.load([job(1)])
    site.load_people("user,group\nada,bio\n")
    succeeded = ("import_cluster", "lab"), ("import_jobs", "lab"), ("import_people", None)
    assert sources(site) == dict.fromkeys(succeeded, "ok")
