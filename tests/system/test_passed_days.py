"""A list of everybody's jobs passes over days that cannot matter. It must hold what reading every run gives."""

import random
from datetime import datetime, timedelta

import pytest

from harness.faults import assert_sums_equal_a_rebuild
from harness.sacct import PENDING, duration, job, on

START, DAYS = datetime(2023, 1, 1), 80
FIGURES = ["elapsed_s", "wait_s", "cpus", "cpu_hours", "gpu_hours", "cpu_efficiency", "id"]
PERIODS = [{}, {"from": "2023-01-20", "to": "2023-03-01"}]
SCOPES = [*(search | period for search in ({}, {"state": "COMPLETED"}, {"name": "common"}) for period in PERIODS),
          {"cluster": "two"}, {"state": "FAILED", "cluster": "one"}, {"state": "PENDING"},
          {"name": "common", "state": "COMPLETED"}]


def run_of(chance, job_id, submit, **columns):
    """Few values, so that days tie. Some runs last for weeks, and the last kind have not started."""
    minutes = chance.choice([0, 1, 40, 40, chance.randrange(30000)])
    cpus = chance.choice([1, 2, chance.randrange(1, 99)])
    start = submit + timedelta(hours=chance.choice([0, 0, chance.randrange(99)]))
    if chance.random() < 0.03 and "State" not in columns:
        return job(job_id, Submit=submit.isoformat(), NCPUS=cpus, **PENDING | columns)
    return job(job_id, **{
        "Submit": submit.isoformat(), "Start": start.isoformat(),
        "End": (start + timedelta(minutes=minutes)).isoformat(),
        "Elapsed": duration(60 * minutes), "TotalCPU": duration(chance.randrange(60) * minutes), "NCPUS": cpus,
        "AllocTRES": chance.choice(["", f"cpu={cpus}", f"cpu={cpus},gres/gpu=1"]),
        "State": chance.choices(["COMPLETED", "FAILED", "NODE_FAIL"], [6, 3, 1])[0]} | columns)


def random_rows():
    """Some tasks were renamed. Some runs were requeued a week later, which moves them to an earlier day of the list."""
    chance = random.Random(6)
    for number in range(100, 20100, 100):
        submit = START + timedelta(hours=chance.randrange(24 * DAYS))
        alike = {"Cluster": chance.choice(["one", "one", "two"]), "Partition": "all",
                 "JobName": chance.choices(["common", "Rare", "Žluťoučký"], [8, 1, 1])[0]}
        tasks = range(chance.choice([0, 0, 0, 4]))
        for job_id, raw in [(f"{number}_{task}", number + task + 1) for task in tasks] or [(number, number)]:
            if tasks and chance.random() < 0.15:
                yield run_of(chance, job_id, submit, JobIDRaw=raw, **alike | {"JobName": "renamed"})
            elif chance.random() < 0.1:
                yield run_of(chance, job_id, submit, JobIDRaw=raw, State="REQUEUED", Start=submit.isoformat(),
                             End=(submit + timedelta(days=7)).isoformat(), Elapsed="7-00:00:00", **alike)
                yield run_of(chance, job_id, submit + timedelta(days=7), JobIDRaw=raw, **alike)
            else:
                yield run_of(chance, job_id, submit, JobIDRaw=raw, **alike)


@pytest.fixture(scope="module")
def site(module_site):
    """The runs come in pieces and in no order, and a few were first seen under another name."""
    module_site.configure(site={"timezone": "Asia/Tokyo"})
    rows = [*random_rows()]
    random.Random(7).shuffle(rows)
    module_site.load([row | PENDING | {"JobName": "gone"} for row in rows[:20]])
    for piece in range(4):
        module_site.load(rows[piece::4])
    return module_site


@pytest.fixture(scope="module")
def service(site):
    return site.serve()


def assert_pages_agree(service, most_pages, **question):
    """Every job is in one partition, but a list that names it reads every run."""
    whole, paged, after = service.json("jobs", partition="all", limit=1000, **question)["rows"], [], {}
    for _ in range(most_pages):
        page = service.json("jobs", limit=6, **question, **after)
        paged += page["rows"]
        after = {"after": page["next"]}
        if not page["next"]:
            break
    assert whole and paged == whole[: 6 * most_pages]


@pytest.mark.parametrize("scope", SCOPES, ids=str)
@pytest.mark.parametrize("sort", FIGURES + [f"-{key}" for key in FIGURES])
def test_a_list_by_a_figure(service, sort, scope):
    assert_pages_agree(service, 4, sort=sort, **scope)


@pytest.mark.parametrize("period", PERIODS, ids=str)
@pytest.mark.parametrize("sort", ["submit", "-submit", "-cpu_hours"])
@pytest.mark.parametrize("search", [{"name": "rARE"}, {"name": "žLUŤ"}, {"state": "NODE_FAIL,PENDING"},
                                    {"name": "renamed", "state": "FAILED,COMPLETED"},
                                    {"name": "mm", "state": "NODE_FAIL", "arrays": "tasks"}], ids=str)
def test_a_search(service, search, sort, period):
    assert_pages_agree(service, 99, sort=sort, **search, **period)


def test_a_name_that_every_day_has_but_few_jobs(other_site):
    """The name that most jobs have holds all of its letters."""
    chance, rows = random.Random(8), []
    for hour in range(24 * 16):
        for name in ["models"] + ["seldom"] * (hour % 8 == 0):
            submit = START + timedelta(hours=hour, minutes=30 * (name == "seldom"))
            rows.append(run_of(chance, len(rows) + 1, submit, JobName=name, Partition="all"))
    other_site.load(rows)
    service = other_site.serve()
    for scope in ({}, {"state": "FAILED"}, {"state": "FAILED,COMPLETED"}, {"from": "2023-01-09"}):
        for sort in ("-cpu_hours", "cpu_efficiency"):
            assert_pages_agree(service, 3, sort=sort, name="Seldom", **scope)


def test_a_list_by_a_figure_of_a_state_that_no_job_has(service):
    assert service.json("jobs", state="BOOT_FAIL", sort="-cpus", limit=6)["rows"] == []


@pytest.mark.parametrize("sort", ["cpus", "-cpus"])
def test_the_best_jobs_of_a_name_may_be_on_days_whose_peaks_are_poor(other_site, sort):
    """The peaks are of other names, and are best on the first days. The name's best jobs are in the middle."""
    rows = []
    for day in range(DAYS):
        date, cpus = (START + timedelta(days=day)).date(), 100 + (day + 40) % DAYS
        for n, (name, size) in enumerate([("low", 1 + day), ("high", 999 - day), ("common", cpus)]):
            time = f"{date}T{'23:30' if name == 'common' else '00:00'}:00"
            rows.append(job(1 + 3 * day + n, JobName=name, NCPUS=size, Partition="all", Submit=time, Start=time,
                            End=time, Elapsed="00:00:00"))
    other_site.load(rows)
    assert_pages_agree(other_site.serve(), 3, sort=sort, name="common")


def test_the_days_kept_by_imports_equal_rebuilt_ones(site, postgres):
    assert_sums_equal_a_rebuild(site, postgres, site.database)


@pytest.mark.parametrize("order", [1, -1])
def test_a_requeued_task_is_on_the_day_of_its_array(other_site, postgres, order):
    tasks = [job("1_0", JobIDRaw=2, **on("2023-01-01")), job("1_1", JobIDRaw=1, State="TIMEOUT", **on("2023-01-02"))]
    for row in tasks[::order]:
        other_site.load([row])
    assert [row["id"] for row in other_site.run("jobs", "--state=TIMEOUT", "--format=json").json["rows"]] == ["1"]
    assert_sums_equal_a_rebuild(other_site, postgres, other_site.database)


def test_a_first_import_that_moves_a_run_can_use_the_indexes_that_it_builds(other_site, postgres):
    """Without them it would read every run once for each day."""
    other_site.load([job("1_0", JobIDRaw=2, **on("2023-01-01")), job("1_1", JobIDRaw=1, **on("2023-01-02"))])
    moved, withheld = "SELECT count(*) FROM run WHERE listed_at < submit", "SELECT bool_or(indcheckxmin) FROM pg_index"
    assert postgres.sql(moved, withheld, database=other_site.database).split() == ["1", "f"]


@pytest.mark.parametrize("count,length", [(2001, 8), (300, 250), (20, 257)])
def test_a_day_with_too_many_names_to_keep_is_searched(other_site, postgres, count, length):
    other_site.load([job(number, JobName=f"n{number}.".ljust(length, "x")) for number in range(1, count + 1)])
    assert postgres.sql("SELECT name IS NULL FROM listed_day", database=other_site.database) == "t"
    assert [row["id"] for row in other_site.run("jobs", "--name=N17.", "--format=json").json["rows"]] == ["17"]


def test_any_part_of_a_name_finds_it_in_any_case(other_site):
    """A search goes by a sketch of the name first, which must refuse no match."""
    chance = random.Random(8)
    names = ["".join(chance.choices("abcoOpPzZ019_.-éÉžŽ", k=chance.randrange(1, 12))) for _ in range(80)]
    other_site.load([job(number, JobName=name) for number, name in enumerate(names, 1)])
    service = other_site.serve()
    for name in names:
        start = chance.randrange(len(name))
        part = name[start:start + chance.randrange(1, 5)].swapcase()
        found = [row["name"] for row in service.json("jobs", name=part, limit=99)["rows"]]
        assert sorted(found) == sorted(other for other in names if part.lower() in other.lower())
