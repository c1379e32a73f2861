"""`quipu budgets`, from the site's file and from Slurm."""

import math
from datetime import timedelta

import pytest

from harness import saved_cluster as slurm
from harness.figures import assert_has
from harness.sacct import job, on
from harness.storage import ask, days, site_file

TODAY = slurm.NOW.date()


def daily(last, count, cpus, first_id=1, **columns):
    """An hour on so many CPUs each day."""
    columns = {"Account": "cells", "AllocTRES": f"cpu={cpus}", **columns}
    return [job(first_id + ago, NCPUS=cpus, **columns, **on(day)) for day, ago in days(last, count)]


def budget(site, **parameters):
    (row,) = ask(site, "budgets", **parameters)["rows"]
    return row


@pytest.fixture
def spending(site):
    """The worked example of docs/reference/groups.md: 100 hours a day to 1 March, then 200 to 31 March."""
    site.load(daily("2024-03-01", 70, 100) + daily("2024-03-31", 30, 200, 1000))
    site_file(site, "budgets.csv", "group,period,cpu_hours\ncells,2024-H1,20000\n")
    return site


def test_the_worked_example(spending):
    row = budget(spending, as_of="2024-03-31")
    assert_has(row, used=12100.0, left=7900.0, pace_per_day=200.0, runs_out="2024-05-10", state="running_out")
    assert_has(row, expected=30300.0, share=0.605, source="file", to="2024-06-30")
    assert ask(spending, "alerts", as_of="2024-03-31", days=39)["rows"] == []
    assert_has(ask(spending, "alerts", as_of="2024-03-31", days=40)["rows"][0], of="budget", date="2024-05-10")


@pytest.mark.parametrize(
    "as_of, expected",
    [
        ("2023-12-31", {"state": "upcoming", "used": 0.0, "pace_per_day": None, "runs_out": None}),
        ("2024-01-10", {"state": "on_track", "used": 1000.0, "pace_per_day": 100.0, "expected": 18200.0}),
        ("2024-05-15", {"state": "on_track", "pace_per_day": 0.0, "runs_out": None}),
        ("2024-07-01", {"state": "ended", "used": 12100.0, "runs_out": None}),
    ],
)
def test_a_budget_through_its_life(spending, as_of, expected):
    assert_has(budget(spending, as_of=as_of), **expected)


def test_a_spent_budget_gives_the_day_it_ran_out(spending):
    site_file(spending, "budgets.csv", "group,period,cpu_hours\ncells,2024,6300\n")
    assert_has(budget(spending, as_of="2024-03-31"), state="spent", left=0.0, runs_out="2024-03-02")


def test_days_that_the_jobs_have_not_reached_do_not_slow_the_pace(site):
    last = TODAY - timedelta(40)
    site.load(daily(last, 30, 10))
    site_file(site, "budgets.csv", f"group,from,to,cpu_hours\ncells,2020-01-01,{TODAY + timedelta(99)},1000\n")
    assert_has(budget(site), as_of=str(last), pace_per_day=10.0, runs_out=str(last + timedelta(70)))


def test_each_measure_with_sub_groups_a_cluster_and_a_type_of_gpu(site):
    tres = "billing=9,cpu=4,gres/gpu={0},gres/gpu:{1}={0}"
    site.load([
        job(1, Account="cells", Cluster="a", AllocTRES=tres.format(1, "a100")),
        job(2, Account="genes", Cluster="a", AllocTRES=tres.format(2, "t4")),
        job(3, Account="cells", Cluster="b", AllocTRES=tres.format(4, "a100")),
        job(4, Account="rocks", Cluster="a", AllocTRES=tres.format(8, "a100")),
    ])  # fmt: skip
    site.load_people("user,group,parent\nada,genes,cells\n")
    rows = ["cells,2024,50,50,50,,", "cells,2024,,50,,A,", "cells,2024,,50,,,A100"]
    header = "group,period,cpu_hours,gpu_hours,billing_hours,cluster,gpu_type"
    site_file(site, "budgets.csv", "\n".join([header, *rows]))
    assert [row["used"] for row in ask(site, "budgets")["rows"]] == [12, 7, 27, 3, 5]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffGrants\r\n\r\nGroup;From;To;CPU hours\r\nCells;01/01/2024;30/06/2024;20.000\r\n;;;\r\n",
        'GROUP,PERIOD,CPU_HOURS\ncells,2024-h1,"20,000"\n',
        "group\tfrom\tto\tcpu_hours\ncells\t1.1.2024\t30.6.2024\t20 000,00\n",
        "group,from,to,cpu_hours\ncells,1/1/2024,6/30/2024,2.00E+04\n",
    ],
)
def test_the_file_is_read_as_spreadsheets_save_it(spending, text):
    clean = budget(spending, as_of="2024-03-31")
    site_file(spending, "budgets.csv", text)
    assert budget(spending, as_of="2024-03-31") == clean


@pytest.mark.parametrize(
    "row, cause",
    [
        ("cels,2024,,,5,", 'no group is called "cels"'),
        ("cells,,2024-01-01,,5,", "both from and to"),
        ("cells,,01/02/2024,03/04/2024,5,", "day or the month first"),
        ("cells,2024,,,,", "no cpu_hours"),
        ("cells,2024,,,5,lots", "lots"),
    ],
)
def test_a_bad_row_is_named_and_left_out_whole(site, row, cause):
    site.load([job(1, Account="cells")])
    site_file(site, "budgets.csv", f"group,period,from,to,cpu_hours,gpu_hours\n{row}\ncells,2023,,,7,\n")
    assert budget(site)["budget"] == 7
    (problem,) = ask(site, "status")["problems"]
    assert problem["line"] == 2 and cause in problem["subject"]


def test_a_misspelt_heading_is_named_and_a_dash_is_no_budget(site):
    site.load([job(1, Account="cells")])
    site_file(site, "budgets.csv", "group,period,cpu_hours,billing_hours,GPU hour,note\ncells,2024,7,-,5,by mail\n")
    assert budget(site)["budget"] == 7
    (problem,) = ask(site, "status")["problems"]
    assert problem["subject"] == 'the column "GPU hour" is not used; did you mean gpu_hours?'


def load_slurm(site, half_life, reset, counted=None, limit="cpu=60000"):
    site.load(daily(TODAY - timedelta(1), 40, 10, Cluster="c"))
    priority = {"PriorityDecayHalfLife": half_life, "PriorityUsageResetPeriod": reset}
    texts = [
        slurm.config(PriorityType="priority/multifactor", **priority),
        slurm.associations(slurm.account("cells", GrpTRESMins=limit), slurm.member("ada", "cells")),
    ]
    slurm.load(site, *texts, *([slurm.shares({"Account": "cells", "GrpTRESRaw": counted})] if counted else []))


def test_grptresmins_is_held_against_slurms_own_count(site):
    load_slurm(site, "00:00:00", "NONE", "cpu=54000,gres/gpu=30", "cpu=60000,mem=9,gres/gpu=600")
    cpus, gpus = ask(site, "budgets")["rows"]
    assert_has(cpus, source="slurm", budget=1000.0, used=900.0, to=None, estimated=False, state="running_out")
    assert cpus["runs_out"] == str(TODAY + timedelta(9))
    assert_has(gpus, measure="gpu_hours", budget=10.0, used=0.5, state="on_track")
    site.configure(site={"groups": "unix"})
    assert ask(site, "budgets")["rows"] == []


def test_a_count_that_decays_levels_off(site):
    """Ten hours a day with a half-life of a week level off at 70 / ln 2 = 101 hours."""
    load_slurm(site, "7-00:00:00", "NONE", "cpu=3000", "cpu=6120")
    assert_has(budget(site), used=50.0, state="on_track", half_life_s=7 * 86400)
    slurm.load(site, slurm.associations(slurm.account("cells", GrpTRESMins="cpu=5400")))
    level = 70 / math.log(2)
    wait = math.ceil(7 * math.log2((level - 50) / (level - 90)))
    assert budget(site)["runs_out"] == str(TODAY + timedelta(wait - 1))


@pytest.mark.parametrize(
    "reset, first, last",
    [("WEEKLY", "2024-05-05", "2024-05-11"), ("MONTHLY", "2024-05-01", "2024-05-31"),
     ("QUARTERLY", "2024-04-01", "2024-06-30"), ("YEARLY", "2024-01-01", "2024-12-31")],
)  # fmt: skip
def test_slurms_period_runs_from_one_reset_to_the_next(site, reset, first, last):
    load_slurm(site, "00:00:00", reset, "cpu=54000")
    site.load(daily("2024-05-05", 1, 4, 500, Cluster="c") + daily("2023-12-31", 1, 8, 501, Cluster="c"))
    assert_has(budget(site, as_of="2024-05-05"), **{"from": first}, to=last, used=4.0, estimated=True)


def test_slurms_budget_is_spent_by_each_qoss_usage_factor(site):
    load_slurm(site, "00:00:00", "NONE")
    site.load(daily(TODAY - timedelta(1), 40, 10, Cluster="c", QOS="normal"))
    slurm.load(site, slurm.qos(normal={"UsageFactor": "0.500000"}))
    site_file(site, "budgets.csv", f"group,from,to,cpu_hours\ncells,2020-01-01,{TODAY},1000\n")
    rows = {row["source"]: (row["used"], row["pace_per_day"]) for row in ask(site, "budgets")["rows"]}
    assert rows == {"slurm": (200, 5), "file": (400, 10)}
