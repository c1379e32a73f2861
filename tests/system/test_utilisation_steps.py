"""A day comes from sums wherever the inventory stands still. That must change no figure of any step."""

import bisect
import random
from collections import Counter
from datetime import datetime, timedelta

import pytest

from harness.sacct import duration, job, on
from harness.storage import site_file

START, HOURS, NODES = datetime(2023, 1, 1), 24 * 150, range(1, 5)
STEPS = {"day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m", "year": "%Y"}


def at(hour):
    return START + timedelta(hours=hour)


def random_runs():
    chance = random.Random(3)
    for _ in range(600):
        first, hour = chance.choice(NODES), chance.randrange(HOURS)
        yield range(first, chance.randint(first, NODES[-1]) + 1), range(hour, hour + chance.choice([1, 2, 30, 900]))


@pytest.fixture(scope="module")
def site(module_site):
    module_site.configure(site={"timezone": "UTC"})
    rows = [
        job(number, NodeList=f"n[{nodes[0]}-{nodes[-1]}]", NCPUS=len(nodes), AllocTRES=f"cpu={len(nodes)}",
            Submit=at(hours.start - number % 50).isoformat(), Start=at(hours.start).isoformat(),
            End=at(hours.stop).isoformat(), Elapsed=duration(3600 * len(hours)))
        for number, (nodes, hours) in enumerate(random_runs(), 1)
    ]
    module_site.run("import", "jobs", module_site.write(rows))
    return module_site


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("seed", range(3))
def test_each_step_agrees_with_a_count_of_every_hour(site, step, seed):
    chance = random.Random(seed)
    joins, leaves = 24 * chance.randrange(10, 60), 24 * chance.randrange(70, 130) + 7
    reserved = range(opens := chance.randrange(200, HOURS - 200), opens + 30)
    site_file(site, "inventory.csv", f"kind,set,nodes,cpus_per_node,from,to\n,,n[1-4],90,,\n,some,n1,,,\n"
                                     f",some,n2,,{at(joins)},{at(leaves)}\n"
                                     f"reservation,,n1,,{at(reserved.start)},{at(reserved.stop)}\n")
    asked = range(24 * 9, 24 * 140)
    jobs, idle = {None: Counter(), "some": Counter()}, Counter()
    for hour in reserved:
        idle[at(hour).strftime(STEPS[step])] += 90 * (hour in asked)
    for nodes, hours in random_runs():
        for hour in filter(asked.__contains__, hours):
            name = at(hour).strftime(STEPS[step])
            jobs[None][name] += len(nodes)
            jobs["some"][name] += (1 in nodes) + (2 in nodes and joins <= hour < leaves)
            idle[name] -= 1 in nodes and hour in reserved
    rows = site.run("utilisation", "--format=json", f"--by={step}", f"--from={at(asked[0]).date()}",
                    f"--to={at(asked[-1]).date()}").json["rows"]
    for name, expected in jobs.items():
        of_set = {row[step]: row for row in rows if row["set"] == name}
        assert {key: row["cpu_job_hours"] for key, row in of_set.items()} == pytest.approx(dict(expected))
        assert {key: row["cpu_reserved_hours"] for key, row in of_set.items()} == pytest.approx(
            {key: idle[key] for key in expected})


@pytest.mark.parametrize("seed", range(4))
def test_each_day_agrees_with_a_split_of_every_run_while_nodes_change_size(site, seed):
    """The first change is before the period. Some are at midnight, and a reservation lies over another."""
    chance = random.Random(seed)
    changes = [24 * chance.randrange(day, day + 20) + chance.choice([0, 0, 5]) for day in range(5, 130, 25)]
    sizes = [10 * chance.randint(1, 30) for _ in range(len(changes) + 1)]
    edges = ["", *(f"{at(hour).isoformat()}Z" for hour in changes), ""]
    site_file(site, "inventory.csv", "kind,set,nodes,cpus_per_node,from,to\n,,n[1-3],90,,\n"
              + "".join(f",last,n4,{size},{edges[i]},{edges[i + 1]}\n" for i, size in enumerate(sizes))
              + f"reservation,,n1,,{at(changes[2] - 30)},{at(changes[2] + 30)}\n")
    asked, expected = range(24 * 28, 24 * 140), Counter()
    for nodes, hours in random_runs():
        size = sizes[bisect.bisect(changes, hours.start)] * (4 in nodes)
        for hour in filter(asked.__contains__, hours):
            expected[str(at(hour).date())] += len(nodes) * size / (size + 90 * sum(node < 4 for node in nodes))
    rows = site.run("utilisation", "--format=json", "--by=day", f"--from={at(asked[0]).date()}",
                    f"--to={at(asked[-1]).date()}").json["rows"]
    assert {row["day"]: row["cpu_job_hours"] for row in rows if row["set"]} == pytest.approx(dict(expected))


def hours_by_set(site, step, period):
    hours = Counter()
    for row in site.run("utilisation", "--format=json", f"--by={step}", f"--period={period}").json["rows"]:
        hours[row["set"]] += row["cpu_job_hours"]
    return hours


@pytest.mark.parametrize("step", ["day", "month"])
def test_a_run_is_split_by_the_sizes_that_its_nodes_had_at_its_start(other_site, step):
    other_site.configure(site={"timezone": "UTC"})
    site_file(other_site, "inventory.csv",
              "set,nodes,cpus_per_node,from,to\nN,n1,10,,\nG,g1,10,,2023-01-27\nG,g1,30,2023-01-28,\n")
    fortnight = {**on("2023-01-25"), "End": "2023-02-08T10:00:00", "Elapsed": "14-00:00:00"}
    other_site.load([job(1, NodeList="n1", **on("2023-01-01")), job(3, NodeList="n1", **on("2023-04-05")),
                     job(2, NodeList="n1,g1", NCPUS=20, **fortnight)])
    assert hours_by_set(other_site, step, 2023) == pytest.approx({None: 6728, "N": 3368, "G": 3360})


def test_a_month_ends_at_the_first_of_two_midnights(other_site):
    other_site.configure(site={"timezone": "America/Havana"})
    site_file(other_site, "inventory.csv", "set,nodes,cpus_per_node\nN,n1,10\n")
    throughout = {**on("2020-09-20"), "End": "2020-12-09T09:00:00", "Elapsed": "80-00:00:00"}
    other_site.load([job(1, NodeList="n1", NCPUS=10, **throughout)])
    assert hours_by_set(other_site, "month", "2020-10") == pytest.approx({None: 7440, "N": 7440})
