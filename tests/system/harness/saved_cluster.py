"""Writing what scontrol, sacctmgr, sshare, sprio and squeue print, for a small invented cluster."""

from datetime import datetime, timedelta, timezone

from . import sacct
from .paths import LAB

LAB_CLUSTER = [
    LAB / name
    for name in (
        "scontrol-partition.txt", "scontrol-node.txt", "scontrol-reservation.txt", "sacctmgr-qos.psv",
        "sacctmgr-assoc.psv", "sacctmgr-coordinators.psv", "sshare.psv", "squeue.psv",
    )
]  # fmt: skip

NOW = datetime.now(timezone.utc).replace(microsecond=0, tzinfo=None)


def set_clock():
    """A reading is stale after 15 minutes, and on a slow machine the suite takes longer."""
    global NOW
    NOW = datetime.now(timezone.utc).replace(microsecond=0, tzinfo=None)


def ago(**span):
    return (NOW - timedelta(**span)).isoformat()


def _record(usual, changes):
    fields = {**usual, **changes}
    return " ".join(f"{key}={value}" for key, value in fields.items() if value is not None) + "\n"


def partition(name, **changes):
    usual = {
        "PartitionName": name, "AllowGroups": "ALL", "AllowAccounts": "ALL", "AllowQos": "ALL", "Default": "NO",
        "QoS": "N/A", "DefaultTime": "NONE", "GraceTime": 0, "Hidden": "NO", "MaxNodes": "UNLIMITED",
        "MaxTime": "UNLIMITED", "MinNodes": 0, "MaxCPUsPerNode": "UNLIMITED", "Nodes": "n[1-2]", "PriorityTier": 1,
        "RootOnly": "NO", "ReqResv": "NO", "OverSubscribe": "NO", "PreemptMode": "OFF", "State": "UP",
        "TotalCPUs": 64, "TotalNodes": 2, "DefMemPerNode": "UNLIMITED", "MaxMemPerNode": "UNLIMITED",
    }  # fmt: skip
    for pair in ("Def", "Max"):
        if f"{pair}MemPerCPU" in changes:
            del usual[f"{pair}MemPerNode"]
    for kind in ("Accounts", "Qos"):
        if f"Deny{kind}" in changes:
            del usual[f"Allow{kind}"]
    return _record(usual, changes)


def node(name, partitions, **changes):
    usual = {
        "NodeName": name, "CPUAlloc": 0, "CPUTot": 32, "AvailableFeatures": "(null)", "Gres": "(null)",
        "GresUsed": None, "RealMemory": 65536, "AllocMem": 0, "State": "IDLE", "ThreadsPerCore": 1,
        "Partitions": partitions, "CfgTRES": "cpu=32,mem=64G", "AllocTRES": "",
    }  # fmt: skip
    return _record(usual, changes)


def maintenance(name, start, end, nodes="n[1-2]", flags="MAINT,SPEC_NODES"):
    usual = {
        "ReservationName": name,
        "StartTime": start,
        "EndTime": end,
        "Nodes": nodes,
        "NodeCnt": 2,
        "Flags": flags,
    }
    return _record(usual, {"TRES": "cpu=64", "Users": "root", "State": "INACTIVE"})


def config(**changes):
    usual = {
        "AccountingStorageEnforce": "associations,limits,qos", "ClusterName": "c", "DefMemPerNode": "UNLIMITED",
        "MaxMemPerNode": "UNLIMITED", "PreemptMode": "OFF", "PreemptType": "preempt/none",
        "PriorityType": "priority/basic", "SchedulerType": "sched/backfill", "SLURM_VERSION": "24.11.5",
    }  # fmt: skip
    lines = (f"{key:<23} = {value}\n" for key, value in {**usual, **changes}.items() if value is not None)
    return f"Configuration data as of {ago()}\n" + "".join(lines)


def _table(usual, rows):
    return sacct.table([{**usual, **{key: str(value) for key, value in row.items()}} for row in rows])


def qos(**by_name):
    usual = {
        "Name": "",
        "Priority": "0",
        "GraceTime": "00:00:00",
        "Preempt": "",
        "PreemptMode": "cluster",
        "Flags": "",
    }
    return _table(usual, [{"Name": name, **row} for name, row in {"normal": {}, **by_name}.items()])


def account(name, parent="root", **columns):
    return {"Account": name, "ParentName": parent, **columns}


def member(user, of, **columns):
    return {"Account": of, "User": user, **columns}


def associations(*rows):
    usual = {"Cluster": "c", "Account": "", "ParentName": "", "User": "", "Share": "1", "QOS": "normal"}
    return _table(usual, [account("root", ""), *rows])


def coordinators(**by_account):
    rows = [{"Account": name, "Coord Accounts": users} for name, users in by_account.items()]
    return _table({"Account": "", "Descr": "", "Org": ""}, rows)


def shares(*rows):
    usual = {"Account": "", "User": "", "RawShares": "1", "NormShares": "0.5", "RawUsage": "0", "EffectvUsage": "0.0"}
    return _table({**usual, "FairShare": ""}, rows)


def running(job_id, user, tres="cpu=1,node=1", **columns):
    return {
        "JOBID": job_id,
        "USER": user,
        "STATE": "RUNNING",
        "START_TIME": ago(hours=1),
        "TRES_ALLOC": tres,
        **columns,
    }


def pending(job_id, user, reason="Priority", tres="cpu=1,node=1", **columns):
    return {"JOBID": job_id, "USER": user, "STATE": "PENDING", "REASON": reason, "TRES_ALLOC": tres, **columns}


def squeue(*rows):
    usual = {
        "JOBID": "", "PARTITION": "p", "USER": "", "ACCOUNT": "lab", "QOS": "normal", "STATE": "", "REASON": "None",
        "PRIORITY": "100", "SUBMIT_TIME": ago(hours=2), "START_TIME": "N/A", "TIME_LIMIT": "3:00:00",
        "TRES_ALLOC": "", "NAME": "sim",
    }  # fmt: skip
    return _table(usual, rows) if rows else "|".join(usual) + "\n"


def load(site, *texts, at=None, cluster="c"):
    """Imports the texts as one reading of a cluster."""
    paths = [site.write(text) for text in texts]
    site.run("import", "cluster", f"--cluster={cluster}", f"--date={at or ago()}", *paths)
