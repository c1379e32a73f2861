"""The what-if's replay as plainly as it can be said: lists that are scanned whole at every event."""

import statistics
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Job:
    id: int
    partition: str
    pool: str
    need: int
    eligible: int
    run: int
    limit: int
    start: int = None


def units_at(steps, now):
    return ([0] + [units for since, units in steps if since <= now])[-1]


def _may_start(queue, running, capacity, now):
    """The next job to start: the head, or the first whose start leaves the head's plan as it was."""
    queue = [job for job in queue if job.need <= capacity]

    def planned_start(others):
        plans = [(job.start + job.limit, job.need) for job in others]
        return min(
            at for at, _ in plans if capacity - sum(need for end, need in plans if end > at) >= queue[0].need
        )

    free = capacity - sum(job.need for job in running)
    for job in queue:
        if job.need <= free and (
            job is queue[0] or planned_start(running + [replace(job, start=now)]) == planned_start(running)
        ):
            return job
    return None


def schedule(jobs, steps):
    """The jobs that start, with their starts. One that has a start already keeps it."""
    started = [job for job in jobs if job.start is not None]
    queue = sorted((job for job in jobs if job.start is None), key=lambda job: (job.eligible, job.id))
    running = list(started)
    instants = {since for since, _ in steps} | {job.eligible for job in queue} | {j.start + j.run for j in started}
    while instants:
        now = min(instants)
        instants.remove(now)
        running = [job for job in running if job.start + job.run > now]
        while job := _may_start([job for job in queue if job.eligible <= now], running, units_at(steps, now), now):
            queue.remove(job)
            running.append(replace(job, start=now))
            started.append(running[-1])
            instants.add(now + job.run)
    return started


def capacity(jobs, nodes, opens, closes):
    """Steps of the nodes' units, each raised to the most that the jobs held at once in it."""

    def peak(since, until):
        instants = {since} | {job.start for job in jobs if since <= job.start < until}
        return max(sum(job.need for job in jobs if job.start <= at < job.start + job.run) for at in instants)

    cuts = [opens] + [since for since, _ in nodes if opens < since < closes] + [closes]
    steps = [(since, max(units_at(nodes, since), peak(since, until))) for since, until in zip(cuts, cuts[1:])]
    return steps + [(closes, max(steps[-1][1], peak(closes, float("inf"))))]


def replay(jobs, steps, limits):
    def submitted_again(job):
        limit = limits.get(job.partition, job.limit)
        return replace(job, start=None, limit=min(job.limit, limit), run=min(job.run, limit))

    return schedule([job if job.start < steps[0][0] else submitted_again(job) for job in jobs], steps)


def figures(jobs, steps):
    opens, closes = steps[0][0], steps[-1][0]
    waits = [float(job.start - job.eligible) for job in jobs if job.start >= opens]
    offered = sum(units * (until - since) for (since, units), (until, _) in zip(steps, steps[1:]))
    used = sum(job.need * max(0, min(job.start + job.run, closes) - max(job.start, opens)) for job in jobs)
    return {
        "jobs": len(waits),
        "mean_wait_s": statistics.mean(waits),
        "median_wait_s": statistics.median(waits),
        "p90_wait_s": statistics.quantiles(waits, n=10, method="inclusive")[-1],
        "capacity": offered / (closes - opens),
        "utilisation": used / offered,
    }
