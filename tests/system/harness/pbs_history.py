"""Invents what happened on a PBS cluster, and gives both its log and the figures that follow from the events."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta

from .pbs import HOUR, bare, record

ENDINGS = {0: "jobs_completed", 1: "jobs_failed", 271: "jobs_cancelled"}
FIGURES = [
    "cpu_hours", "gpu_hours", "wait_hours", "jobs_submitted", "jobs_started", "jobs_never_started", *ENDINGS.values()
]  # fmt: skip


class History:
    """`events` are (instant, line), and `figures` are by day and user. Nothing after `until` has happened yet."""

    def __init__(self, rng, zone, since, until, is_pro, count):
        self.rng, self.zone, self.until, self.is_pro = rng, zone, until, is_pro
        self.events, self.figures = [], defaultdict(Counter)
        for number in range(1, count + 1):
            self._submit(number, rng.randrange(since, until))
        self.events = sorted((event for event in self.events if event[0] < until), key=lambda event: event[0])

    def days(self):
        """The text of each day's file, by its name."""
        files = defaultdict(str)
        for instant, line in self.events:
            files[f"{datetime.fromtimestamp(instant, self.zone):%Y%m%d}"] += line
        return dict(files)

    def _later(self, instant):
        return instant + self.rng.choice([1, 5, self.rng.randrange(1, HOUR), self.rng.randrange(1, 30 * HOUR)])

    def _log(self, instant, kind, job_id, job, **values):
        self.events.append((instant, record(kind, job_id, self.zone, **job, **values)))

    def _mark(self, instant, kind, job_id, message=""):
        self.events.append((instant, bare(kind, job_id, instant, message, self.zone)))

    def _count(self, job, instant, **amounts):
        if instant < self.until:
            self.figures[f"{datetime.fromtimestamp(instant, self.zone):%F}", job["user"]].update(amounts)

    def _charge(self, job, start, end, cpus, gpus):
        while start < end:
            local = datetime.fromtimestamp(start, self.zone)
            midnight = int((local.replace(hour=0, minute=0, second=0) + timedelta(days=1)).timestamp())
            hours = (min(end, midnight) - start) / HOUR
            self._count(job, start, cpu_hours=hours * cpus, gpu_hours=hours * gpus)
            start = midnight

    def _submit(self, number, created):
        user = self.rng.choice(["ada", "bo", "cy"])
        job = {"user": user, "ctime": created, "qtime": created, "L_walltime": "48:00:00"}
        size = self.rng.randint(1, 2), self.rng.randint(1, 8), self.rng.choice([0, 0, 2])
        spec = ("L_select", "{}:ncpus={}:ngpus={}") if self.is_pro else ("L_nodes", "{}:ppn={}:gpus={}")
        job[spec[0]] = spec[1].format(*size)
        tasks = self.rng.choice([0, 0, 0, 3])
        whole = f"{number}[]" if tasks else number
        eligible = self.rng.choice([created, self._later(created)])
        if self.is_pro:
            indices = f"1-{tasks}" if tasks else None
            self._log(created, "Q", whole, job, etime=created if eligible == created else 0, array_indices=indices)
        else:
            self._mark(created, "Q", whole, "queue=short")
        job["etime"] = eligible
        if not tasks:
            self._live(number, job, size, can_be_deleted=True)
            return
        ends = [self._live(f"{number}[{task}]", job, size, can_be_deleted=False) for task in range(1, tasks + 1)]
        if self.is_pro:
            self._log(max(ends), "E", whole, job, start=eligible, end=max(ends), exec_host=None)

    def _live(self, job_id, job, size, can_be_deleted):
        """One job's runs; returns when it left the system. Torque's log tells nothing of one that has not started."""
        nodes, cores, gpus = size
        slots = f"0*{cores}" if self.is_pro else f"0-{cores - 1}"
        hosts = "+".join(f"n{node}/{slots}" for node in range(nodes))
        submitted, ready, is_known = job["ctime"], job["etime"], self.is_pro
        while True:
            start = self._later(ready)
            end = self._later(start)
            if start >= self.until or (can_be_deleted and self.rng.random() < 0.15):
                self._mark(start, self.rng.choice("DA"), job_id)
                self._count(job, submitted, jobs_submitted=int(is_known))
                self._count(job, start, jobs_never_started=is_known)
                return start
            is_known = True
            self._log(start, "S", job_id, job, start=start, exec_host=hosts)
            self._count(job, start, wait_hours=(start - ready) / HOUR)
            if end < self.until:
                self._charge(job, start, end, nodes * cores, nodes * gpus)
            if end >= self.until or self.rng.random() > 0.35:
                break
            for _ in range(self.rng.choice([1, 2])):
                if self.is_pro:
                    self._log(end, "R", job_id, job, start=start, end=end, exec_host=hosts, Exit_status=-11)
                else:
                    self._mark(end, "R", job_id)
            submitted = ready = end
        status = self.rng.choice(list(ENDINGS))
        self._log(end, "E", job_id, job, start=start, end=end, exec_host=hosts, Exit_status=status)
        self._count(job, submitted, jobs_submitted=1)
        self._count(job, start, jobs_started=1)
        self._count(job, end, **{ENDINGS[status]: 1})
        return end
