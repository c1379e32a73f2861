"""The route that gives a page all its figures at once."""

import pytest

from harness.figures import assert_has
from harness.sacct import job, on


@pytest.fixture(scope="module")
def service(module_site):
    # User n runs n CPUs in partition pn on the nth of May, after waiting n minutes.
    may = [
        job(n, NCPUS=n, User=f"u{n}", Partition=f"p{n}", Eligible=f"2024-05-0{n}T09:{60 - n}:00", **on(f"2024-05-0{n}"))
        for n in range(1, 8)
    ]
    module_site.load(may + [job(100, NCPUS=100, Partition="p1", **on("2024-04-30"))])
    return module_site.serve()


def test_a_period_is_set_against_the_one_just_before(service):
    summary = service.json("summary", from_="2024-05-01", to="2024-05-10")
    assert summary["total"] == service.json("usage", from_="2024-05-01", to="2024-05-10")["total"]
    assert summary["total"]["cpu_hours"] == 28
    assert_has(summary["previous"], **{"from": "2024-04-21", "to": "2024-04-30"})
    assert summary["previous"]["total"]["cpu_hours"] == 100


def test_all_time_spans_the_days_with_data_and_has_nothing_before_it(service):
    assert_has(service.json("summary"), **{"from": "2024-04-30", "to": "2024-05-07", "previous": None})


def test_the_typical_wait_is_the_median(service):
    summary = service.json("summary", period="2024-05")
    assert summary["waits"]["median_s"] == 240
    assert 360 <= summary["waits"]["p90_s"] <= 420
    assert summary["previous"]["waits"]["median_s"] == 3600


def test_a_period_without_jobs_has_no_wait_rather_than_a_short_one(service):
    assert_has(service.json("summary", period="2019"), waits={"median_s": None, "p90_s": None}, rows=[])


def test_a_stack_keeps_five_series_and_gathers_the_rest(service):
    summary = service.json("summary", period="2024-05", step="month", stack="partition", figure="cpu_hours")
    assert summary["series"] == ["p7", "p6", "p5", "p4", "p3"]
    assert {(row["month"], row["partition"]): row["cpu_hours"] for row in summary["rows"]} == {
        **{("2024-05", f"p{n}"): n for n in range(3, 8)},
        ("2024-05", "(others)"): 3,
    }


def test_rankings_are_by_the_chosen_figure(service):
    top = service.json("summary", rank="user,partition", figure="cpu_hours", limit=2)["top"]
    assert [(row["user"], row["cpu_hours"]) for row in top["user"]] == [("ada", 100), ("u7", 7)]
    assert [row["partition"] for row in top["partition"]] == ["p1", "p7"]


def test_me_describes_the_data(service):
    data = service.json("me")["data"]
    assert_has(data, first_day="2024-04-30", last_day="2024-05-07", clusters=["default"])
    assert data["partitions"] == [f"p{n}" for n in range(1, 8)] and data["updated_at"]
