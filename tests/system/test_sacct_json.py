"""`sacct --json` in the shape that each Slurm release gives it."""

import gzip
import json

import pytest

from harness.figures import assert_has, counts
from harness.sacct import D, job

RELEASES = ["21.08", "22.05", "23.02", "23.11", "24.05", "24.11", "25.05", "25.11"]
NINE = 1714986000
HOUR = 3600


def tres(amounts):
    entries = []
    for key, count in amounts.items():
        kind, _, name = key.partition("/")
        entries.append({"type": kind, "name": name or None, "count": count})
    return entries


class Writer:
    def __init__(self, release):
        self.release = release

    def number(self, value, since="23.02"):
        if self.release < since:
            return value
        return {"set": value is not None, "infinite": False, "number": value or 0}

    def word(self, text):
        return text if self.release < "23.11" else [text]

    def step(self, job_id, name, cpu_seconds, rss_bytes):
        return {
            "step": {"id": name if self.release < "23.11" else f"{job_id}.{name}", "name": name},
            "state": self.word("COMPLETED"),
            "time": {
                "elapsed": HOUR,
                "start": self.number(NINE + HOUR, "23.11"),
                "end": self.number(NINE + 2 * HOUR, "23.11"),
                "total": {"seconds": cpu_seconds, "microseconds": 0},
                "user": {"seconds": cpu_seconds, "microseconds": 0},
                "system": {"seconds": 0, "microseconds": 0},
            },
            "tres": {"requested": {"max": tres({"mem": rss_bytes})}, "allocated": tres({"cpu": 4})},
        }

    def job(self, job_id, state="COMPLETED", code=0, array=0, task=None, mask=None, name="sim", steps=()):
        started = state != "PENDING"
        resources = {"cpu": 4, "mem": 8192, "node": 1, "billing": 6, "gres/gpu": 2, "gres/gpu:a100": 2}
        return {
            "job_id": job_id,
            "name": name,
            "cluster": "tern",
            "user": "ada",
            "group": "staff",
            "account": "bio",
            "partition": "short",
            "qos": "normal",
            "nodes": "n1" if started else "None assigned",
            "allocation_nodes": int(started),
            "array": {"job_id": array, "task_id": self.number(task), "task": mask},
            "het": {"job_id": 0, "job_offset": self.number(None)},
            "comment": {"job": ""} if self.release < "24.11" else None,
            "state": {"current": self.word(state), "reason": "None"},
            "exit_code": {
                "status": self.word("ERROR" if code else "SUCCESS"),
                "return_code": self.number(code, "23.11"),
            },
            "required": {"CPUs": 4},
            "time": {
                "submission": NINE,
                "eligible": NINE + HOUR // 2,
                "start": NINE + HOUR if started else 0,
                "end": NINE + 2 * HOUR if state not in ("PENDING", "RUNNING") else 0,
                "elapsed": HOUR if started else 0,
                "suspended": 0,
                "limit": self.number(90),
                "total": {"seconds": 0, "microseconds": 0},
            },
            "tres": {"allocated": tres(resources) if started else [], "requested": tres(resources)},
            "steps": list(steps),
        }

    def document(self, jobs, errors=(), **style):
        meta = {"Slurm" if self.release < "23.11" else "slurm": {"release": f"{self.release}.1"}}
        members = [("meta", meta), ("errors", list(errors)), ("jobs", jobs)]
        return json.dumps(dict(members if self.release < "23.11" else reversed(members)), **style)


LATEST = Writer(RELEASES[-1])


@pytest.mark.parametrize("release", RELEASES)
def test_each_release_gives_the_same_jobs(site, release):
    writer = Writer(release)
    steps = [writer.step(1, "batch", 1800, 1 << 30), writer.step(1, "0", 5400, 3 << 30)]
    jobs = [
        writer.job(1, steps=steps),
        writer.job(2, "FAILED", code=3),
        writer.job(4, "RUNNING", array=3, task=0),
        writer.job(3, "PENDING", array=3, mask="0x1E"),
    ]
    assert site.load(writer.document(jobs, indent=2))["rejected"] == 0

    assert_has(site.total(), jobs_submitted=7, jobs_started=3, jobs_ended=2, cpu_hours=12, billing_hours=18)
    assert_has(
        site.job(1)["job"], cluster="tern", account="bio", start=D + "10:00:00+00:00", wait_s=1800, gpus=2,
        gpu_type="a100", time_limit_s=5400, memory_mib=8192, max_rss_mib=3072, cpu_efficiency=0.5,
    )  # fmt: skip
    assert_has(site.job(2)["job"], state="FAILED", exit_code=3, cpu_efficiency=None)
    assert_has(site.job("3_0")["job"], raw_id=4, state="RUNNING", end=None)
    assert site.job(3)["job"]["states"] == {"RUNNING": 1, "PENDING": 4}


def test_an_infinite_limit_is_no_limit(site):
    record = LATEST.job(1)
    record["time"]["limit"] = {"set": False, "infinite": True, "number": 0}
    site.load(LATEST.document([record]))
    assert_has(site.job(1)["job"], time_limit_s=None, time_unlimited=True)


def test_json_syntax_in_a_name_does_not_end_the_job(site):
    name = '}], "jobs": [{\\" é \\'
    site.load(gzip.compress(LATEST.document([LATEST.job(1, name=name), LATEST.job(2)]).encode()))
    assert site.job(1)["job"]["name"] == name
    assert site.total()["jobs_ended"] == 2


def test_a_name_that_is_not_utf8_loses_no_job(site):
    site.load(LATEST.document([LATEST.job(1, name="café")], ensure_ascii=False).encode("latin-1"))
    assert site.job(1)["job"]["name"].startswith("caf")


def test_json_and_text_describe_the_same_run(site):
    site.load([job("3_0", Cluster="tern")])
    assert counts(site.load(LATEST.document([LATEST.job(4, array=3, task=0)]))) == (0, 1, 0, 0)
    assert_has(site.total(), jobs_submitted=1, cpu_hours=4, gpu_hours=2)


def test_a_bad_job_is_rejected_and_the_rest_kept(site):
    broken = {**LATEST.job(2), "time": "soon"}
    assert counts(site.load(LATEST.document([LATEST.job(1), broken, LATEST.job(3)]), status=3)) == (2, 0, 0, 1)


def test_a_document_that_was_cut_imports_nothing(site):
    site.refusal(LATEST.document([LATEST.job(number) for number in range(1, 6)]).split('"job_id": 5')[0])
    assert site.jobs() == []


def test_saccts_own_error_is_passed_on(site):
    errors = [{"description": "slurmdbd is unreachable", "error_number": 7000}]
    assert "slurmdbd is unreachable" in site.refusal(LATEST.document([], errors))


def test_a_job_over_32_mib_is_refused_by_that_limit(site):
    assert "32 MiB" in site.refusal(LATEST.document([LATEST.job(1), LATEST.job(2, name="x" * (33 << 20))]))
    assert site.jobs() == []
