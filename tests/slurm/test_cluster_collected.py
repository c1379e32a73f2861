"""Partitions, limits, people and the queue, as the pages get them."""

import re
import shlex

import pytest

from harness.figures import assert_has
from harness.stored_cluster import TABLES, StoredCluster
from harness.wire import assert_problem
from support.collector import day
from support.lab import until
from test_import_cluster import PUBLISHED

DAY = 86400
# What moves with the clock, or is not of the cluster's state.
PASSING = {"freshness", "elapsed_s", "changes", "waits", "wait_median_s", "wait_p90_s", "waits_by_hour", "history"}
PASSING |= {"waited_s", "remaining_median_s", "remaining_p90_s"}


def partition_table(site):
    return {
        row["name"]: (
            row["time_limit_s"],
            row["max_cpus"],
            row["default_mem_per_cpu_mib"] / 1024,
            row["max_mem_per_cpu_mib"] / 1024,
            row["gpu_types"],
        )
        for row in site.run("partitions", "--format=json").json["rows"]
    }


def queued(site, name):
    (job,) = [job for job in site.run("queue", "--format=json").json["rows"] if job["name"] == name]
    return job


def lasting(value):
    if isinstance(value, dict):
        return {key: lasting(item) for key, item in value.items() if key not in PASSING}
    return list(map(lasting, value)) if isinstance(value, list) else value


def answers(site):
    service = site.serve()
    replies = [service.json("queue")]
    for user in ("ana", "davi", "elisa"):
        replies.append(service.json("partitions", user=user))
        replies += [service.json(f"partitions/{name}", user=user) for name in PUBLISHED]
    return lasting(replies)


def test_the_partitions_equal_the_published_table(collected):
    assert list(partition_table(collected).items()) == list(PUBLISHED.items())


def test_a_changed_limit_shows_after_one_collection(collector, site, lab):
    collector.run()
    # Two readings in one second would make no history.
    collector.sql("UPDATE slurm_partition SET valid_from = valid_from - interval '1 minute'")
    service = site.serve()
    update = "scontrol update PartitionName=gui-cpu MaxTime="
    with lab.changed(update + "1-0", update + "12:00:00"):
        collector.run()
    detail = service.json("partitions/gui-cpu")
    assert detail["partition"]["time_limit_s"] == DAY
    assert_has(detail["changes"][0], field="time_limit_s", to=DAY)


def test_saved_output_gives_the_same_rows_and_answers(collector, site, other_site, postgres, lab):
    ours, theirs = StoredCluster(site, postgres), StoredCluster(other_site, postgres)

    def between_two_equal_readings():
        """Slurm works priorities out anew each minute."""
        collector.run()
        before, files = ours.tables(), lab.save_cluster(other_site.folder)
        collector.run()
        return ours.tables() == before and files

    with lab.changed(
        """scontrol create PartitionName=odd Nodes=cpu01,gpu01 Hidden=YES State=DRAIN OverSubscribe=EXCLUSIVE \\
               MinNodes=2 MaxNodes=2 MaxCPUsPerNode=8 DefMemPerNode=512 AllowQos=normal AllowAccounts=bio ReqResv=YES
           scontrol update NodeName=cpu02 State=DRAIN Reason=fan
           sacctmgr -i add qos odd UsageFactor=0.5 LimitFactor=2 \\
               Priority=7 Preempt=normal PreemptMode=cancel GraceTime=90 MaxWall=90 GrpWall=600 \\
               Flags=OverPartQOS,NoReserve MaxTRESPerAccount=mem=3G GrpTRESMins=cpu=1000 MinTRES=cpu=2""",
        """scontrol delete PartitionName=odd
           scontrol update NodeName=cpu02 State=RESUME
           sacctmgr -i delete qos odd""",
    ):
        theirs.load(*until(between_two_equal_readings, "Slurm to hold still"))
    for table in TABLES:
        assert ours.rows(table) and ours.rows(table) == theirs.rows(table), table
    assert answers(site) == answers(other_site)


def test_a_limit_belongs_to_the_account_that_sets_it(collector, site, lab):
    with lab.changed("sacctmgr -i modify account bio set MaxJobs=7", "sacctmgr -i modify account bio set MaxJobs=-1"):
        collector.run()
    limits = site.serve().json("partitions/gui-cpu", user="bruno")["rows"]
    assert dict(scope="user", resource="jobs", value=7, source="account", source_name="bio") in limits


def test_the_default_time_caps_preemption_and_maintenance_arrive(collected):
    service = collected.serve()
    assert service.json("partitions/short-cpu")["partition"]["default_time_s"] == 3600
    assert_has(service.json("partitions/long-cpu")["preemption"], mode="REQUEUE", by=["debug-cpu"])
    assert service.json("partitions/short-cpu")["preemption"] is None
    assert_has(service.json("partitions/long-gpu-big", user="elisa")["partition"], may_use=False, why_not="account")
    reply = service.json("partitions", user="ana")
    (maintenance,) = reply["maintenance"]
    assert (maintenance["name"], sorted(maintenance["partitions"])) == ("upgrade", sorted(PUBLISHED))
    assert [weight["factor"] for weight in reply["priority"][0]["weights"]] == ["fair_share", "age", "job_size"]
    assert [share["account"] for share in reply["fair_share"]] == ["genomics", "bio"]
    assert all(0 < share["factor"] <= 1 for share in reply["fair_share"])
    assert {row["name"]: row["free_gpus"] for row in reply["rows"]}["gui-gpu-small"] == 21 - 4


def test_the_coordinator_leads_her_account_and_those_under_it_and_no_other(collector, site):
    collector.run()
    site.configure(access={"proxy": "nobody"})
    service = site.serve()

    def get(user, resource, **parameters):
        return service.get(resource, "nobody", headers=[f"X-Forwarded-User: {user}"], **parameters)

    assert get("ana", "me").json["leads"] == ["bio", "genomics", "proteins"]
    assert {job["user"] for job in get("ana", "jobs", group="proteins").json["rows"]} == {"bruno", "carla.lima"}
    for group in ("physics", "beamline", "guests"):
        assert_problem(get("ana", "jobs", group=group), 403)
    for user in ("bruno", "carla.lima", "davi", "elisa"):
        assert get(user, "me").json["leads"] == []


def test_sbatch_takes_the_header_of_just_the_partitions_that_a_user_may_use(collected, lab):
    verdicts = {}
    for row in collected.run("partitions", "--format=json", "--user=elisa").json["rows"]:
        header = collected.run("partition", row["name"], "--format=json", "--user=elisa").json["header"]
        script = shlex.quote(header + "true")
        taken = lab.sh(f"lab_as elisa sbatch --test-only <<< {script} >/dev/null 2>&1 && echo yes || true")
        verdicts[row["name"]] = (row["may_use"], bool(taken))
    assert verdicts == {name: (name != "long-gpu-big",) * 2 for name in PUBLISHED}


def test_waiting_jobs_say_why(collected):
    blocked = queued(collected, "gpu-over-cap")
    assert_has(blocked, user="carla.lima", cause="limit_in_use", never_starts=False)
    assert_has(blocked["limit"], scope="user", resource="gres/gpu", used=4, value=4, asked=1)
    assert_has(queued(collected, "never-satisfied"), reason="DependencyNeverSatisfied", never_starts=True)
    array = queued(collected, "array-pending")
    assert_has(array, tasks=500, cause="held_by_user")
    assert array["id"].endswith("_[1-500%4]")
    waiting = queued(collected, "multi-pending")
    assert_has(waiting, cause="resources", place=1, gpus=2, gpu_type="a100")
    assert waiting["factors"]["fair_share"] > 0
    assert abs(sum(waiting["factors"].values()) - waiting["priority"]) <= len(waiting["factors"])


def test_classic_fair_share_is_sshares(collector, site, postgres, lab):
    def factors_agree():
        """Slurm works them out anew each minute, which may fall between the two readings."""
        collector.run()
        rows = StoredCluster(site, postgres).rows("fair_share")
        ours = {(row["account"], row["login"]): row["factor"] for row in rows if "login" in row}
        lines = [line.strip().split("|") for line in lab.sh("sshare -anP -o Account,User,FairShare").splitlines()]
        return ours == pytest.approx({(of, user): float(factor) for of, user, factor in lines if user}, abs=2e-6)

    with lab.configured("slurmctld", "PriorityFlags=NO_FAIR_TREE"):
        assert factors_agree() or factors_agree()


def test_the_first_plan_for_a_job_is_kept(collector, site, lab):
    def plan():
        collector.run()
        return queued(site, "multi-pending")["planned_start"]

    first = until(plan, "backfill to plan")
    job, hog = queued(site, "multi-pending")["id"], queued(site, "gpu-hog")["id"]
    with lab.changed(f"scontrol update JobId={hog} TimeLimit=3-0", f"scontrol update JobId={hog} TimeLimit=2-0"):
        until(lambda: plan() not in (None, first), "backfill to plan anew")
    assert collector.sql(f"SELECT start_time = '{first}' FROM planned_start WHERE raw_number = {job}") == "t"


def calls(lab, login):
    """How many each daemon has had from an account."""
    found = [re.search(rf"{login} *\( *\d+\) count:(\d+)", lab.sh(ask)) for ask in ("sdiag", "sacctmgr show stats")]
    return [int(match[1]) for match in found]


def test_a_later_run_costs_a_fixed_number_of_calls(collector, lab, past):
    def cost():
        before = calls(lab, collector.login)
        collector.run()
        return [after - earlier for after, earlier in zip(calls(lab, collector.login), before)]

    collector.run()
    past.add(1, time_end="unix_timestamp()")
    with_one = cost()
    for _ in range(5):
        past.add(1, time_end="unix_timestamp()")
    # slurmdbd also counts the opening and the closing of the connection.
    assert cost() == with_one == [8, 12 + 2]


def test_it_changes_nothing_in_slurm(collector, lab):
    def state():
        return lab.sh(
            """scontrol -a show partition; scontrol show reservation; sinfo -Nao '%N %E' | sort
               squeue -ao '%i %T %l %j'; scontrol show config | grep NEXT_JOB_ID
               sacctmgr -P show transactions; sacctmgr -P show assoc; sacctmgr -P show qos"""
        )

    before = state()
    # As root, whom Slurm would let change anything.
    as_root = ["env", f"SLURM_CONF={lab.conf}", *collector.site.command("collect", "--since=" + day(2))]
    collector.site.execute(as_root, user="root")
    assert state() == before
