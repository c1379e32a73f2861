"""A short page of a list by a figure passes over runs that cannot matter. It must hold the same jobs as a long one."""

import random

import pytest

from harness.sacct import D, PENDING, duration, job

SORTS = ["elapsed_s", "wait_s", "cpus", "cpu_hours", "gpu_hours", "cpu_efficiency", "id"]


def random_rows():
    chance = random.Random(4)
    for number in range(100, 7100, 100):
        tasks = range(chance.choice([0, 0, 0, 2, 9]))
        submit = f"{D}08:{chance.randrange(5):02}:00"
        for job_id, raw in [(f"{number}_{task}", number + task + 1) for task in tasks] or [(number, number)]:
            minutes, cpus = chance.choice([0, 1, 5, 40]), chance.choice([1, 2, 8])
            yield job(job_id, JobIDRaw=raw, Submit=submit, NCPUS=cpus, **PENDING if chance.random() < 0.15 else {
                "Start": f"{D}{(hour := chance.choice([10, 11, 15]))}:00:00", "End": f"{D}{hour}:{minutes:02}:00",
                "Elapsed": duration(60 * minutes), "TotalCPU": duration(chance.choice([0, 30, 60]) * minutes),
                "AllocTRES": chance.choice(["", f"cpu={cpus}", f"cpu={cpus}", f"cpu={cpus},gres/gpu=1"])})


@pytest.fixture(scope="module")
def service(module_site):
    module_site.load([*random_rows()])
    return module_site.serve()


@pytest.mark.parametrize("arrays", ["fold", "tasks"])
@pytest.mark.parametrize("sort", SORTS + [f"-{key}" for key in SORTS])
def test_short_pages_hold_what_one_long_page_does(service, sort, arrays):
    whole, paged, after = service.json("jobs", sort=sort, arrays=arrays, limit=1000)["rows"], [], {}
    while True:
        page = service.json("jobs", sort=sort, arrays=arrays, limit=9, **after)
        paged += page["rows"]
        if not page["next"]:
            break
        after = {"after": page["next"]}
    assert len(whole) >= 70 and paged == whole
