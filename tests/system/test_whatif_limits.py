"""What-if, of time limits. The first six jobs are the example that docs/reference/whatif.md works out."""

import csv
from datetime import datetime, timedelta

import pytest

from harness.figures import assert_has, ids
from harness.sacct import PENDING, duration, job
from harness.wire import assert_problem

HOUR, DAY = 3600, 86400
PROPOSAL = {"period": "2024-05", "time_limit": "short-*=1-0,long=3-0"}


def ran(job_id, user, partition, cpus, asked, seconds, start="2024-05-06T10:00:00", gpus="", **columns):
    end = (datetime.fromisoformat(start) + timedelta(seconds=seconds)).isoformat()
    return job(
        job_id, User=user, Partition=partition, NCPUS=cpus, AllocTRES=f"cpu={cpus}{gpus}", Timelimit=asked,
        Submit=start, Start=start, End=end, Elapsed=duration(seconds), **{"Cluster": "c", **columns},
    )  # fmt: skip


EXAMPLE = [
    ran(1, "ada", "short-cpu", 4, "5-00:00:00", 30 * HOUR),
    ran(2, "ada", "short-cpu", 2, "5-00:00:00", 2 * HOUR),
    ran(3, "bo", "short-cpu", 1, "1-00:00:00", 24 * HOUR),
    ran(4, "bo", "short-gpu", 8, "2-00:00:00", 36 * HOUR, gpus=",gres/gpu:a100=2", State="FAILED", JobName="=A1"),
    ran(5, "cy", "long", 1, "15-00:00:00", 48 * HOUR),
    ran(6, "cy", "debug", 16, "01:00:00", HOUR),
]
JULY = "2024-07-10T00:00:00"
EDGES = [
    ran(10, "ada", "long", 1, "1-00:00:00", DAY + 25, JULY, State="TIMEOUT"),
    ran(11, "ada", "long", 1, "UNLIMITED", DAY, JULY),
    ran(12, "ada", "long", 1, "", DAY + HOUR, JULY),
    ran(13, "bo", "long", 1, "5-00:00:00", DAY + 2 * HOUR, JULY, State="REQUEUED"),
    ran(13, "bo", "long", 1, "5-00:00:00", DAY + 3 * HOUR, "2024-07-12T00:00:00", State="REQUEUED"),
    ran(13, "bo", "long", 1, "5-00:00:00", HOUR, "2024-07-14T00:00:00"),
    ran("14_7", "cy", "long", 1, "5-00:00:00", 2 * DAY, "2024-07-31T23:00:00", ",gres/gpu:a100=1,gres/gpu:v100=2"),
    ran(15, "di", "long", 1, "5-00:00:00", 4 * DAY, "2024-06-30T23:00:00"),
    job(16, Cluster="c", Partition="long", Timelimit="5-00:00:00", Submit=JULY, **PENDING),
    ran(17, "ada", "long", 1, "5-00:00:00", HOUR, JULY, Cluster="other"),
]


@pytest.fixture(scope="module")
def service(module_site):
    module_site.load(EXAMPLE + EDGES)
    return module_site.serve()


def test_the_worked_example_in_total(service):
    reply = service.json("whatif", **PROPOSAL)
    assert_has(reply, cluster="c", replay=None)
    assert reply["time_limit"]["limits"] == {"short-cpu": DAY, "short-gpu": DAY, "long": 3 * DAY}
    assert_has(
        reply["time_limit"]["total"],
        jobs=6, users=3, wall_hours=141.0, cpu_hours=500.0, gpu_hours=72.0,
        ran_longer_jobs=2, ran_longer_share=2 / 6, ran_longer_completed=1, ran_longer_users=2,
        asked_longer_jobs=2, asked_longer_share=2 / 6, asked_longer_users=2, unknown_limit_jobs=0,
        ran_longer_wall_hours=66.0, ran_longer_cpu_hours=408.0, ran_longer_cpu_share=0.816, ran_longer_gpu_hours=72.0,
        beyond_wall_hours=18.0, beyond_cpu_hours=120.0, beyond_cpu_share=0.24, beyond_gpu_hours=24.0,
        beyond_gpu_share=1 / 3,
    )  # fmt: skip


def test_the_worked_example_by_partition_and_by_user(service):
    fields = "partition", "new_limit_s", "jobs", "ran_longer_jobs", "asked_longer_jobs", "beyond_cpu_hours"
    assert [tuple(row[field] for field in fields) for row in service.json("whatif", **PROPOSAL)["rows"]] == [
        ("long", 3 * DAY, 1, 0, 1, 0),
        ("short-cpu", DAY, 3, 1, 1, 24),
        ("short-gpu", DAY, 1, 1, 0, 96),
        ("(others)", None, 1, 0, 0, 0),
    ]
    users = service.json("whatif", show="users", **PROPOSAL)["rows"]
    assert [(row["user"], row["beyond_wall_hours"]) for row in users] == [("bo", 12), ("ada", 6), ("cy", 0)]
    assert service.json("whatif", show="users", limit=1, **PROPOSAL)["rows"] == users[:1]


def test_the_jobs_themselves_are_listed_in_csv(service):
    rows = list(csv.DictReader(service.get("whatif", show="jobs", format="csv", **PROPOSAL).text.splitlines()))
    assert [(row["id"], float(row["beyond_cpu_hours"])) for row in rows] == [("4", 96), ("1", 24)]
    assert ids(service.json("whatif", show="requests", **PROPOSAL)["rows"]) == ["2", "5"]
    assert rows[0]["name"] == "'=A1"


def test_the_command_says_what_each_share_is_of(module_site, service):
    text = module_site.run("whatif", "--period=2024-05", "--time-limit", PROPOSAL["time_limit"]).stdout
    words = " ".join(text.split())
    assert "Of the 6 jobs that started in any partition, 2 (33.3%) ran longer" in words
    assert "short-cpu 148 120 81.1% 24 16.2%" in words and "a100 72 72 100.0% 24 33.3%" in words
    assert max(map(len, text.splitlines())) <= 100


def test_a_job_counts_once_by_its_start_and_only_if_the_limit_is_new_to_it(service):
    question = {"period": "2024-07", "cluster": "c", "time_limit": "1-0"}
    effect = service.json("whatif", **question)["time_limit"]
    assert_has(effect["total"], jobs=5, ran_longer_jobs=3, asked_longer_jobs=1, unknown_limit_jobs=1)
    assert_has(effect["total"], beyond_wall_hours=1.0 + 2 + 3 + 24, beyond_gpu_hours=72.0)
    assert {row["gpu_type"]: row["beyond_gpu_hours"] for row in effect["gpu_types"]} == {"a100": 24, "v100": 48}
    assert ids(service.json("whatif", show="jobs", **question)["rows"]) == ["14_7", "13", "12"]
    assert ids(service.json("whatif", show="requests", **question)["rows"]) == ["11"]


def test_a_later_item_overrides_an_earlier_one(service):
    reply = service.json("whatif", period="2024-05", time_limit="90, short-?pu = 2:00:00, *gpu=UNLIMITED")
    assert reply["time_limit"]["limits"] == {"debug": 5400, "long": 5400, "short-cpu": 7200}


@pytest.mark.parametrize(
    "query, status, named",
    [
        ({"time_limit": "shrot*=1-0"}, 400, '"shrot*" matches no partition; the cluster has debug, long, short-cpu'),
        ({"time_limit": "long=3d"}, 400, '"3d" is not a time'),
        ({"gpus": "h100=2"}, 400, '"h100"; they have a100'),
        ({"gpus": "a100=-1"}, 400, '"a100=-1" is not a type and a whole number'),
        ({"gpus": "a100=1,a100=2"}, 400, "twice"),
        ({"show": "jobs"}, 400, "time limit"),
        ({"period": "2024-07"}, 400, "one of c, other"),
        ({"period": "2023"}, 404, "c from 2024-05-06 to 2024-08-02"),
        ({"cluster": "other"}, 404, "on the cluster other"),
    ],
    ids=str,
)
def test_a_mistake_is_named_with_what_would_do(service, query, status, named):
    assert named in assert_problem(service.get("whatif", **{"period": "2024-05", **query}), status)


def test_a_list_or_a_replay_past_its_limit_is_refused(other_site, postgres):
    """A run queues once for each type of GPU, so 100,001 copies of one on 30 types pass both limits."""
    other_site.load([ran(1, "ada", "long", 1, "5-00:00:00", 2 * HOUR, gpus=",gres/gpu:a=1,gres/gpu:b=1")])
    postgres.sql(
        "UPDATE label SET name = (SELECT string_agg(n || '=1', ',') FROM generate_series(1, 30) AS n) "
        "WHERE name = 'a=1,b=1'",
        "INSERT INTO stored_run SELECT copy.* FROM stored_run AS run, generate_series(2, 100001) AS n, "
        "jsonb_populate_record(run, jsonb_build_object('job_number', n)) AS copy",
        database=other_site.database,
    )
    assert "limit of 100000 jobs" in other_site.run("whatif", "--time-limit=60", "--show=jobs", status=1).stderr
    assert "limit of 3000000 runs" in other_site.run("whatif", status=1).stderr
