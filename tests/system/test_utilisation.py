"""Utilisation: the example that the manual works out, Slurm's own history, and the inventory's faults."""

import random
import re
from datetime import datetime, timedelta

import pytest

from harness.figures import assert_has
from harness.paths import CHECKOUT
from harness.sacct import duration, job
from harness.saved_cluster import account, associations, load, maintenance, member, node, partition
from harness.site import options
from harness.storage import site_file

INVENTORY = re.search(r"```csv\n(kind,.*?)```", (CHECKOUT / "docs/reference/utilisation.md").read_text(), re.S)[1]
MEASURES = ("capacity", "maintenance", "job", "reserved")


def run(number, cluster, nodes, cpus, start, end, hours, gpus=0, **columns):
    tres = f"cpu={cpus}" + f",gres/gpu={gpus}" * bool(gpus)
    times = {"Submit": start, "Start": start, "End": end}
    times = {name: datetime.fromisoformat(time).isoformat() for name, time in times.items()}
    usual = {"Cluster": cluster, "NodeList": nodes, "NCPUS": cpus, "AllocTRES": tres, "Partition": "p"}
    return job(number, **{**usual, **times, "Elapsed": duration(hours * 3600), **columns})


def in_may(number, cluster, nodes, cpus, day, hour, hours, **columns):
    start = datetime(2023, 5, day, hour)
    return run(number, cluster, nodes, cpus, str(start), str(start + timedelta(hours=hours)), hours, **columns)


PAPER = [
    run(1, "paper", "n[1-4]", 40, "2022-12-31", "2023-03-01", 1440),
    run(2, "paper", "n[1-4]", 40, "2023-04-01", "2023-10-01", 4392),
    run(3, "paper", "n3", 6, "2023-10-28 20:00", "2023-10-29 09:00", 14),
    run(4, "paper", "n1,g1", 30, "2023-11-01", "2024-01-02", 1488, gpus=2),
]
SLURM = [
    in_may(1, "c", "n1", 6, day=1, hour=0, hours=10),
    in_may(4, "c", "n1", 2, day=1, hour=0, hours=10, Partition="fast"),
    in_may(2, "c", "n2", 16, day=3, hour=6, hours=4, Partition="vip", User="bo", Submit="2023-05-03T04:00:00"),
    in_may(3, "c", "n3", 4, day=6, hour=0, hours=23, gpus=1, Partition="club"),
]
COUNTED = [
    in_may(1, "pbs", "Tarkil1.example.org,tarkil2.example.org", 16, day=1, hour=0, hours=12),
    in_may(2, "pbs", "eru1.example.org", 32, day=2, hour=0, hours=20, Elapsed="10:00:00"),
    in_may(3, "pbs", "stray", 1, day=2, hour=0, hours=5),
]
BLIND = [in_may(1, "blind", None, 4, day=1, hour=0, hours=12, AllocTRES=None)]


def random_runs():
    chance = random.Random(8)
    for number in range(1, 120):
        first = chance.randint(1, 6)
        last = chance.randint(first, 6)
        when = chance.randint(1, 9), chance.randint(0, 23), chance.randint(1, 30)
        yield (first, last, *when), in_may(number, "random", f"r[{first}-{last}]", last - first + 1, *when)


@pytest.fixture(scope="module")
def site(module_site):
    module_site.configure(site={"timezone": "Europe/Prague"})
    files = [PAPER + SLURM + COUNTED + [row for _, row in random_runs()], BLIND]
    module_site.run("import", "jobs", *map(module_site.write, files))
    both = [node(name, "p,vip") for name in ("n1", "n2")]
    load(module_site, "".join(both), at="2023-05-02T15:00:00")
    load(
        module_site,
        "".join([*both, node("n3", "p", Gres="gpu:a100:2")]),
        partition("p") + partition("vip", AllowAccounts="rich") + partition("fast", AllowQos="high")
        + partition("club", AllowGroups="wheel"),
        associations(
            account("lab"), account("rich"), account("heir", "rich"), member("root", "root"), member("ada", "lab"),
            member("bo", "lab"), member("bo", "rich"), member("cy", "heir", QOS="high,normal"),
        ),
        "NodeName|TimeStart|TimeEnd|State|Reason\n"
        "n1|2023-05-04T06:00:00|2023-05-04T14:00:00|DOWN|disk\n"
        "n3|2023-05-06T23:00:00|Unknown|DRAIN|fan\n",
        "Name|TimeStart|TimeEnd|TRES|Flags|NodeName|UnusedWall\n"
        "course|2023-05-03T08:00:00|2023-05-03T12:00:00|cpu=32||n2|0\n"
        "again|2023-05-03T11:00:00|2023-05-03T13:00:00|cpu=32||n2|0\n"
        "cores|2023-05-05T00:00:00|2023-05-05T10:00:00|cpu=8||n[1-2]|9000\n",
        maintenance("stop", "2023-05-04T10:00:00", "2023-05-04T16:00:00"),
        at="2023-05-05T12:00:00",
    )  # fmt: skip
    return module_site


def ask(site, inventory, **parameters):
    site_file(site, "inventory.csv", inventory)
    return site.run("utilisation", "--format=json", *options(parameters)).json


def of_cluster(cluster, inventory):
    header, *rows = inventory.splitlines()
    return "".join(f"{first},{line}\n" for first, line in [("cluster", header), *((cluster, row) for row in rows)])


def hours(row, unit="cpu"):
    return [row[f"{unit}_{measure}_hours"] for measure in MEASURES]


def test_the_worked_example_gives_the_figures_on_paper(site):
    reply = ask(site, of_cluster("paper", INVENTORY), cluster="paper", period=2023, by="day")
    whole, general, optics = reply["sets"]
    assert reply["problems"] == []
    assert hours(general) == pytest.approx([350_400, 2_000, 247_044, 440])
    assert hours(optics) == pytest.approx([176_680, 0, 29_280, 0])
    assert hours(whole) == pytest.approx([527_080, 2_000, 276_324, 440])
    assert hours(optics, "gpu") == hours(whole, "gpu") == pytest.approx([17_668, 0, 2_928, 0])
    assert [round(100 * row["cpu_utilisation"], 1) for row in reply["sets"]] == [52.7, 71.0, 16.6]
    assert_has(whole, set=None, access="open", nodes=6, cpus=80, gpus=4, gpu_utilisation=2_928 / 17_668)
    assert_has(general, owner="Computing centre", first_day="2023-01-01", last_day="2023-12-31", gpu_utilisation=None)
    assert_has(optics, set="optics", access="dedicated", nodes=2, first_day="2023-07-01")

    days = {row["day"]: row for row in reply["rows"] if row["set"] == "general"}
    assert hours(days["2023-03-26"]) == [920, 920, 0, 0] and days["2023-03-26"]["cpu_utilisation"] is None
    assert hours(days["2023-10-29"]) == [1000, 0, 60, 440] and days["2023-10-29"]["cpu_utilisation"] == 0.5


@pytest.mark.parametrize("step", ["week", "month"])
def test_steps_are_spelled_and_summed_as_by_usage(site, step):
    rows = ask(site, of_cluster("paper", INVENTORY), cluster="paper", by=step)["rows"]
    used = {row[step]: row["cpu_job_hours"] for row in rows if not row["set"] and row["cpu_job_hours"]}
    assert used == pytest.approx(site.figure_by("cpu_hours", step, cluster="paper"))


def test_the_table_shows_percentages_and_what_was_counted(site):
    site_file(site, "inventory.csv", of_cluster("paper", INVENTORY))
    text = site.run("utilisation", "--period=2023", "--cluster=paper").stdout
    assert re.search(r"optics +dedicated +2 +40 +4 +29,280.00 +17%", text)
    assert "known from 2023-01-01 to 2023-12-31" in text


def test_slurms_history_gives_nodes_outages_and_reservations(site):
    rows = ask(site, "kind\n", cluster="c", period="2023-05", by="day")["rows"]
    assert {row["day"][-1]: hours(row) for row in rows} == {
        # The first reading holds for its whole day, and the jobs of the day before are on neither side.
        "2": [64 * 24, 0, 0, 0],
        # Two reservations hold n2 from 8 to 13, and job 2 has half of it until 10.
        "3": [64 * 24, 0, 64, 32 * 5 - 16 * 2],
        # n1 is down from 6 to 14, and both are in maintenance from 10 to 16.
        "4": [64 * 24, 32 * 10 + 32 * 6, 0, 0],
        # n3 comes at noon. Slurm saw the 8 reserved cores idle for two and a half hours.
        "5": [64 * 24 + 32 * 12, 0, 0, 20],
        "6": [96 * 24, 32, 92, 0],
    }
    assert hours(rows[-1], "gpu") == [48, 2, 23, 0]


def test_the_file_gives_the_days_before_slurms_and_names_its_nodes(site):
    inventory = "set,nodes,cpus_per_node,from,access\nold,n[1-2],10,2020-01-01,\nnew,n3*,,,dedicated\n"
    whole, old, new = ask(site, of_cluster("c", inventory), cluster="c", period="2023-05")["rows"]
    assert hours(old)[:3] == [20 * 24 + 5 * 64 * 24, 512, 80 + 64]
    assert_has(whole, access="open", nodes=3, last_day="2023-05-31", counted_from="2023-05-01", counted_to="2023-05-06")
    assert_has(new, access="dedicated", first_day="2023-05-05", cpu_job_hours=92, gpu_utilisation=23 / 70)


def test_days_of_which_no_job_is_known_are_not_idle_days(site):
    (row,) = ask(site, "kind\n", cluster="c", period=2024)["rows"]
    assert_has(row, nodes=3, counted_from=None, cpu_capacity_hours=None, cpu_utilisation=None)
    assert ask(site, "kind\n", period=2022)["rows"] == []


def test_nodes_may_be_only_counted_and_runs_may_name_them_with_a_domain(site):
    inventory = (
        "Kind;Cluster;Set;Nodes;Count;CPUs per node;From;To;Access\r\n"
        ";PBS;Tarkil;tarkil*;4;8;;;dedicated\r\n"
        ";pbs;tarkil;tarkil*;2;8;2.5.2023;;Dedicated\r\n"
        ";pbs;Eru;ERU1 eru2;;32;;;dedicated\r\n"
        "maintenance;pbs;;tarkil3;;;1.5.2023 0:00;1.5.2023 6:00\r\n"
        "outage;pbs;;tarkil[3-4];;;1.5.2023 4:00;1.5.2023 8:00\r\n"
        "maintenance;pbs;Eru;;;;30.4.2023;45047\r\n"
        "reservation;pbs;;tarkil1;;;1.5.2023 6:00;1.5.2023 18:00\r\n"
    )
    reply = ask(site, inventory, cluster="pbs", period="2023-05")
    whole, tarkil, eru = reply["rows"]
    assert reply["problems"] == []
    assert hours(tarkil) == [(32 + 48) * 24, 8 * 8 + 8 * 4, 192, 8 * 6] and tarkil["nodes"] == 6
    # Its run was suspended for half of the time.
    assert hours(eru) == [64 * 48, 64 * 24, 320, 0]
    assert_has(whole, access="dedicated", cpu_job_hours=192 + 320 + 5, unplaced_cpu_hours=5)


def test_what_the_runs_do_not_say_is_unknown(site):
    inventory = "cluster,set,nodes,cpus_per_node,gpus_per_node\nblind,big,b1,4,1\nblind,,3,4,\n"
    whole, big = ask(site, inventory, cluster="blind", period=2023)["rows"]
    assert_has(whole, nodes=4, cpu_utilisation=48 / 384, gpu_capacity_hours=24, gpu_utilisation=None)
    assert_has(big, cpu_capacity_hours=96, cpu_job_hours=None, cpu_utilisation=None)


def test_random_stops_and_runs_agree_with_a_count_of_every_hour(site):
    chance, start = random.Random(9), datetime(2023, 5, 1)
    lines = ["kind,set,nodes,cpus_per_node,from,to", ",low,r[1-3],40,,", ",,r[4-6],40,2023-05-01,2023-05-31"]
    taken = {"maintenance": set(), "reservation": set()}
    for kind in [*taken] * 12:
        first, opens = chance.randint(1, 5), chance.randrange(200)
        closes = opens + chance.randint(1, 40)
        times = ",".join(str(start + timedelta(hours=hour)) for hour in (opens, closes))
        lines.append(f"{kind},,r[{first}-{first + 1}],,{times}")
        taken[kind] |= {(place, hour) for place in (first, first + 1) for hour in range(opens, closes)}
    busy = [
        (place, 24 * (day - 1) + hour + later)
        for (first, last, day, hour, length), _ in random_runs()
        for place in range(first, last + 1)
        for later in range(length)
    ]
    reply = ask(site, of_cluster("random", "\n".join(lines)), cluster="random", to="2023-05-08")
    for row, places in zip(reply["rows"], (range(1, 7), range(1, 4)), strict=True):
        cells = {(place, hour) for place in places for hour in range(8 * 24)}
        down = cells & taken["maintenance"]
        held = cells & taken["reservation"] - down
        jobs, inside = (sum(cell in some for cell in busy) for some in (cells, held))
        assert hours(row) == pytest.approx([40 * len(cells), 40 * len(down), jobs, 40 * len(held) - inside])


def test_partitions_show_their_share_their_wait_and_who_has_access(site):
    club, vip, usual, fast = ask(site, "kind\n", cluster="c", show="partitions")["rows"]
    assert_has(usual, partition="p", cpu_share=60 / 236, mean_wait_s=0, users=1, users_with_access=3)
    assert_has(vip, partition="vip", cpu_hours=64, mean_wait_s=7200, users_with_access=2)
    assert (fast["users_with_access"], club["users_with_access"]) == (1, None)
    assert ask(site, "kind\n", cluster="paper", show="partitions")["rows"][0]["users_with_access"] is None


FAULTS = {
    ",,,n1,,4,,": "names no cluster",
    ",papre,,n1,,4,,": 'cluster cannot be "papre"',
    "repair,paper,,n1,,,2023-01-01,": 'kind cannot be "repair"',
    ",paper,,n[4-1],,4,,": "is no list of nodes",
    ",paper,,n[1-4,,4,,": "is no list of nodes",
    ",paper,,x[1-999999999],,4,,": "limit of 200000 nodes",
    ",paper,,x*,,4,,": "need a count",
    ",paper,,x[1-2],3,4,,": "count is 3",
    ",paper,,x1,1,,,": "no cpus_per_node",
    ",paper,,x1,,many,,": "cpus_per_node: ",
    ",paper,big,,2,4,,": "names no nodes",
    ",paper,,x1,,4,2023-02-01,2023-01-01": "is not after from",
    ",paper,,n2,,99,2023-02-01,": "line 2 already has n2 in service",
    ",paper,big,gpu*,,,,": 'no node "gpu*"',
    "maintenance,paper,,n9,,,2023-02-01,": 'no node "n9"',
    "maintenance,paper,huge,,,,2023-02-01,": 'the set "huge"',
    "maintenance,paper,,n1,,,,": "needs from",
    "maintenance,paper,,n1,,,2023-02-01 08:00,": "needs to",
    "reservation,paper,,n1,,2,2023-02-01,": "whole nodes",
}


def test_each_faulty_row_is_named_and_spoils_no_other(site):
    header = "kind,cluster,set,nodes,count,cpus_per_node,from,to,GPUs,remark\n,paper,,n[1-4],,10,,\n"
    reply = ask(site, header + "\n".join(FAULTS), cluster="paper", period=2023)
    assert hours(reply["rows"][0])[:2] == [350_400, 0]
    said = {problem["line"]: problem["subject"] for problem in reply["problems"]}
    assert said.pop(None).startswith('the column "GPUs" is not used')
    assert len(said) == len(FAULTS)
    for line, cause in enumerate(FAULTS.values(), 3):
        assert cause in said[line]
    assert site.run("status", "--format=json").json["problems"] == reply["problems"]
    assert "inventory.csv:15" in site.run("doctor", status=None).stdout
