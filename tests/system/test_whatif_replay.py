"""What-if, of capacity: the example that docs/reference/whatif.md works out, and a random history against a model."""

import csv
import random
from datetime import datetime, timezone

import pytest

from harness import replay
from harness.figures import assert_has
from harness.sacct import PENDING, duration, job
from harness.saved_cluster import load, node

HOUR, DAY = 3600, 86400
MAY_6 = int(datetime(2024, 5, 6, tzinfo=timezone.utc).timestamp())
THAT_DAY = {"cluster": "paper", "from": "2024-05-06", "to": "2024-05-06"}


def at(instant):
    return datetime.fromtimestamp(instant, timezone.utc).strftime("%Y-%m-%dT%H:%M:%S")


def row_of(run, cluster, **columns):
    tres = f"cpu={run.need}" if run.pool == "cpu" else f"cpu=2,gres/gpu:{run.pool}={run.need}"
    usual = {
        "Cluster": cluster, "Partition": run.partition, "NCPUS": None, "AllocTRES": tres,
        "Submit": at(run.eligible - HOUR), "Eligible": at(run.eligible), "Start": at(run.start),
        "End": at(run.start + run.run), "Elapsed": duration(run.run), "Timelimit": duration(run.limit),
    }  # fmt: skip
    return job(run.id, **{**usual, **columns})


def paper(number, pool, need, eligible, limit, ran, start, cluster="paper", **columns):
    """Times are hours from the day's first."""
    eligible, start = (MAY_6 + hours * HOUR for hours in (eligible, start))
    partition = "cpu" if pool == "cpu" else "gpu"
    run = replay.Job(number, partition, pool, need, eligible, ran * HOUR, limit * HOUR, start)
    return row_of(run, cluster, **columns)


EXAMPLE = [
    paper(1, "cpu", 2, eligible=-1, limit=4, ran=3, start=-1),
    paper(2, "cpu", 4, eligible=0, limit=2, ran=2, start=2),
    paper(3, "cpu", 2, eligible=0, limit=5, ran=1, start=4),
    paper(4, "cpu", 1, eligible=1, limit=2, ran=1, start=5),
    *(paper(5 + n, "a100", 1, eligible=0, limit=3, ran=2, start=2 * n) for n in range(3)),
]
ODD = [
    paper(1, "a100", 1, -2, 2, 2, 0, "odd"),
    paper(2, "a100", 1, 0, 1, 1, 2, "odd", AllocTRES="cpu=1,gres/gpu:a100=1,gres/gpu:v100=2"),
    paper(3, "cpu", 3, 0, 1, 0, 0, "odd", Timelimit=""),
    paper(4, "cpu", 9, 0, 1, 1, 0, "odd", **PENDING),
    paper(5, "cpu", 9, -1, 1, 1, -1, "odd"),  # It ends as the day begins, so is no part of its peak.
]

# The random cluster's units from each reading of its nodes. Its record was made on a little less.
FIRST_READING, SECOND_READING = MAY_6 + 2 * DAY + 12 * HOUR, MAY_6 + 4 * DAY + 6 * HOUR
NODES = {"cpu": [(FIRST_READING, 16), (SECOND_READING, 10)], "a100": [(FIRST_READING, 4)]}
RECORDED_ON = {"cpu": [(0, 12), (FIRST_READING, 15), (SECOND_READING, 10)], "a100": [(0, 3)]}
DAYS = 6


def invent(rng):
    """Times are on a coarse grid, so that many events fall on one instant."""
    jobs = []
    for number in range(1, 500):
        pool = rng.choice(["cpu", "cpu", "a100"])
        run = 1200 * rng.choice([1, 1, 2, 3, 5, 14])
        need = rng.choice([1, 1, 1, 2, 2, 3, 4, 7, 9] if pool == "cpu" else [1, 1, 1, 2, 3])
        eligible = MAY_6 + 1200 * rng.randrange(DAYS * 72)
        limit = run + 1200 * rng.choice([0, 0, 1, 4, 30])
        jobs.append(replay.Job(number, f"{pool}-{rng.choice('ab')}", pool, need, eligible, run, limit))
    return {pool: replay.schedule([job for job in jobs if job.pool == pool], RECORDED_ON[pool]) for pool in NODES}


HISTORY = invent(random.Random(6))


@pytest.fixture(scope="module")
def service(module_site):
    module_site.load(EXAMPLE + ODD + [row_of(run, "random") for runs in HISTORY.values() for run in runs])
    for since, cpus in NODES["cpu"]:
        nodes = node("c", "cpu-a", CPUTot=cpus, CfgTRES=f"cpu={cpus}") + node("g", "a100-a", Gres="gpu:A100:4")
        load(module_site, nodes, at=at(since), cluster="random")
    load(module_site, node("n", "cpu,gpu", Gres="gpu:a100:1,gpu:k80:2"), at=at(MAY_6 - DAY), cluster="odd")
    return module_site.serve()


def pools(service, **question):
    return {pool["pool"]: pool for pool in service.json("whatif", **question)["replay"]["pools"]}


def waits(mean, median, p90):
    return {"mean_wait_s": float(mean * HOUR), "median_wait_s": float(median * HOUR), "p90_wait_s": float(p90 * HOUR)}


def test_the_worked_example_unchanged(service):
    cpu = pools(service, **THAT_DAY)["cpu"]
    assert_has(cpu, capacity_source="peak", peak_use=4, after=None)
    assert_has(cpu["recorded"], jobs=3, utilisation=15 / 96, **waits(10 / 3, 4, 4))
    assert_has(cpu["before"], jobs=3, capacity=4, utilisation=15 / 96, **waits(2, 2, 3.6))
    assert_has(cpu["distance"], mean_wait_ratio=0.6, utilisation=0.0, **waits(-4 / 3, -2, -0.4))


def test_the_worked_example_with_more(service):
    found = pools(service, cpus=6, gpus="A100=2", **THAT_DAY)
    assert_has(found["cpu"]["after"], jobs=3, unfit_jobs=0, utilisation=15 / 144, **waits(1, 1, 1.8))
    assert_has(found["a100"]["before"], capacity=1, utilisation=6 / 24, **waits(2, 2, 3.6))
    assert_has(found["a100"]["after"], capacity=2, utilisation=6 / 48, **waits(2 / 3, 0, 1.6))


def test_the_worked_example_with_less(service):
    found = pools(service, cpus=3, gpus="a100=0", **THAT_DAY)
    assert_has(found["cpu"]["after"], jobs=2, unfit_jobs=1, utilisation=7 / 72, **waits(1, 1, 1.8))
    assert_has(found["a100"]["after"], jobs=0, unfit_jobs=3, mean_wait_s=None, utilisation=None)


def test_the_worked_example_with_a_time_limit_too(service):
    reply = service.json("whatif", gpus="a100=2", time_limit="gpu=60", **THAT_DAY)
    cpu, a100 = reply["replay"]["pools"]
    assert_has(a100["after"], cut_jobs=3, utilisation=3 / 48, **waits(1 / 3, 0, 0.8))
    assert cpu["after"] == cpu["before"] and reply["time_limit"]["total"]["ran_longer_jobs"] == 3


def test_text_and_csv_have_each_case_of_each_pool(service):
    words = " ".join(service.get("whatif", cpus=3, format="table", **THAT_DAY).text.split())
    assert "The mean wait goes from 2 h before the change to 1 h 36 min after it" in words
    assert "1 job would no longer fit at all" in words and "cpu after 3 2 1 1 h 1 h 1 h 48 min 9.7%" in words
    assert "cpu peak use 4 4 4 60.0%" in words
    rows = list(csv.DictReader(service.get("whatif", cpus=3, format="csv", **THAT_DAY).text.splitlines()))
    assert [(row["pool"], row["scenario"], row["capacity_source"]) for row in rows[1:4]] == [
        ("cpu", "before", "peak"),
        ("cpu", "after", "proposed"),
        ("a100", "recorded", "peak"),
    ]


def test_runs_and_nodes_of_several_kinds(service):
    answer = service.json("whatif", **{**THAT_DAY, "cluster": "odd"})["replay"]
    assert_has(answer, waiting_at_start=1, running_at_start=0, never_started=1, unknown_limit=1)
    assert [(pool["pool"], pool["capacity_source"], pool["most_capacity"]) for pool in answer["pools"]] == [
        ("cpu", "peak", 3),
        ("a100", "nodes", 1),
        ("k80", "nodes", 2),
        ("v100", "peak", 2),
    ]
    assert [pool["before"]["mean_wait_s"] for pool in answer["pools"]] == [0, 2 * HOUR, None, 0]
    assert_has(answer["total"]["before"], jobs=3, mean_wait_s=4 * HOUR / 3)


def test_the_answer_says_where_the_capacity_comes_from(service):
    for day, source in (("07", "peak"), ("08", "nodes_and_peak"), ("09", "nodes")):
        found = pools(service, cluster="random", **{"from": f"2024-05-{day}", "to": f"2024-05-{day}"})
        assert found["cpu"]["capacity_source"] == source


@pytest.mark.parametrize("seed", range(12))
def test_a_random_question_gets_the_models_answer(service, seed):
    rng = random.Random(seed)
    opens, closes = (MAY_6 + DAY * day for day in sorted(rng.sample(range(DAYS + 1), 2)))
    units = {"cpu": rng.randint(6, 20), "a100": rng.randint(2, 5)}
    limits = {name: 1200 * rng.randint(1, 9) for name in rng.sample(["cpu-a", "cpu-b", "a100-a"], seed % 3)}
    found = pools(
        service, cluster="random", cpus=units["cpu"], gpus=f"a100={units['a100']}",
        time_limit=",".join(f"{name}={duration(limit)}" for name, limit in limits.items()),
        **{"from": at(opens)[:10], "to": at(closes - 1)[:10]},
    )  # fmt: skip
    for pool, runs in HISTORY.items():
        runs = [run for run in runs if run.eligible < closes and run.start + run.run >= opens]
        before = replay.capacity(runs, NODES[pool], opens, closes)
        after = [(opens, units[pool]), (closes, units[pool])]
        assert_has(found[pool]["recorded"], **replay.figures(runs, before))
        for case, steps, new_limits in (("before", before, {}), ("after", after, limits)):
            started = replay.replay(runs, steps, new_limits)
            assert_has(found[pool][case], unfit_jobs=len(runs) - len(started), **replay.figures(started, steps))
