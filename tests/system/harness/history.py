"""Random histories of runs, and the sacct exports that could have been taken of them."""

import itertools
from dataclasses import replace
from datetime import datetime

from .model import OUTCOMES, Run
from .sacct import duration

DAY = 86400
GPUS = [{}, {}, {"a100": 1}, {"1g.5gb": 3}, {"a100": 1, "v100": 2}]


def _span(rng):
    # Multiples of four, so that a suspended run's share of each day is a whole number of seconds.
    return 4 * rng.randint(1, rng.choice([10, 2000, DAY // 2]))


def _runs_of_task(rng, request):
    submit = request.submit
    for attempts_left in reversed(range(rng.choice([1, 1, 1, 1, 2, 3]))):
        eligible = submit + rng.choice([0, 0, _span(rng)])
        start = eligible + rng.choice([0, _span(rng)])
        run = replace(request, submit=submit, eligible=eligible, last=not attempts_left)
        if run.last and rng.random() < 0.08:
            yield replace(run, state="CANCELLED", end=start)
            return
        span = _span(rng)
        elapsed = span * rng.choice([4, 4, 4, 4, 3, 1]) // 4
        state = rng.choice(list(OUTCOMES) if run.last else ["REQUEUED", "NODE_FAIL"])
        used = rng.randint(1, elapsed * run.cpus)
        yield replace(run, state=state, start=start, end=start + span, elapsed=elapsed, cpu_used=used)
        submit = start + span


def invent(rng, around, submissions):
    """Finished runs from the days on either side of an instant."""
    runs = []
    for job_id in range(100, 100 * (submissions + 1), 100):
        cpus = rng.choice([1, 4, 48])
        request = Run(
            raw_id=job_id, array_id=None, task=None, user=rng.choice(["ada", "bo", "cy", "di"]),
            account=rng.choice(["bio", "geo"]), partition=rng.choice(["short", "long"]), state=None,
            submit=around + 4 * rng.randint(-DAY, DAY // 2), eligible=None, start=None, end=None, elapsed=0,
            cpus=cpus, nodes=rng.randint(1, 2), billing=cpus + rng.randint(0, 9), gpus=rng.choice(GPUS),
            cpu_used=0, last=True,
        )  # fmt: skip
        size = rng.choice([1, 1, 1, 2, 6])
        for task in range(size):
            array = {"array_id": job_id, "task": task, "raw_id": job_id + (task + 1) % size} if size > 1 else {}
            runs += _runs_of_task(rng, replace(request, **array))
    return runs


def as_of(runs, now):
    """The runs as Slurm knew them at an earlier moment."""
    known = []
    for run in runs:
        if run.end <= now:
            known.append(run)
        elif run.start is not None and run.start <= now:
            elapsed = min(run.elapsed, now - run.start)
            known.append(replace(run, state="RUNNING", end=None, elapsed=elapsed, cpu_used=0, last=True))
        elif run.submit <= now:
            eligible = run.eligible if run.eligible <= now else None
            unstarted = {"start": None, "end": None, "elapsed": 0, "cpu_used": 0}
            known.append(replace(run, state="PENDING", eligible=eligible, last=True, **unstarted))
    return known


def _row(run, spell):
    started = run.start is not None
    gpus = [f"gres/gpu:{name}={count}" for name, count in run.gpus.items()]
    gpus += [f"gres/gpu={sum(run.gpus.values())}"] * bool(gpus)
    tres = ",".join([f"billing={run.billing}", f"cpu={run.cpus}", *gpus, f"node={run.nodes}"])
    times = {"Submit": run.submit, "Eligible": run.eligible, "Start": run.start, "End": run.end}
    return {
        "JobID": str(run.raw_id) if run.array_id is None else f"{run.array_id}_{run.task}",
        "JobIDRaw": str(run.raw_id),
        "User": run.user,
        "Account": run.account,
        "Partition": run.partition,
        "State": run.state,
        **{name: "Unknown" if moment is None else spell(moment) for name, moment in times.items()},
        "Elapsed": duration(run.elapsed),
        "NCPUS": str(run.cpus),
        "NNodes": str(run.nodes),
        "AllocTRES": tres if started else "",
        "TotalCPU": duration(run.cpu_used),
        "NodeList": "n1" if started else "None assigned",
        "JobName": "sim",
    }


def export(runs, spell):
    """One list of rows for each record: a run with its step, or the waiting tasks of an array."""
    records = []
    for array_id, group in itertools.groupby(runs, lambda run: run.array_id):
        group = list(group)
        first_submit = min(run.submit for run in group)
        waiting = [run for run in group if array_id and run.state == "PENDING" and run.submit == first_submit]
        for run in (run for run in group if run not in waiting):
            row = _row(run, spell)
            step = {**row, "User": "", "Partition": "", "Submit": row["Start"], "JobName": "batch"}
            step.update({name: row[name] + ".batch" for name in ("JobID", "JobIDRaw")})
            records.append([row] if run.start is None else [row, step])
        if waiting:
            tasks = ",".join(str(run.task) for run in waiting)
            row = _row(replace(waiting[0], eligible=None), spell)
            records.append([{**row, "JobID": f"{array_id}_[{tasks}]", "JobIDRaw": str(array_id)}])
    return records


def with_offset(zone):
    return lambda moment: datetime.fromtimestamp(moment, zone).strftime("%Y-%m-%dT%H:%M:%S%z")
