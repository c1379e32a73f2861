"""Days are the site's, and a change of its zone is noticed."""

import pytest

from harness.figures import assert_has, counts
from harness.sacct import D, job
from harness.wire import assert_problem

LATE = job(1, Start=D + "22:30:00", End=D + "23:30:00")


def test_a_files_times_are_in_the_sites_zone_unless_told_otherwise(site):
    site.configure(site={"timezone": "America/Sao_Paulo"})
    site.load([job(1)])
    site.load([job(2)], "--timezone=Europe/Prague")
    assert site.job(1)["job"]["start"] == D + "10:00:00-03:00"
    assert site.job(2)["job"]["start"] == D + "05:00:00-03:00"


def test_one_run_exported_in_two_zones_is_one_run(site):
    site.load([job(1)])
    in_prague = job(1, Submit=D + "11:00:00", Start=D + "12:00:00", End=D + "13:00:00")
    assert counts(site.load([in_prague], "--timezone=Europe/Prague")) == (0, 0, 1, 0)


def test_a_day_has_25_hours_when_summer_time_ends(site):
    site.configure(site={"timezone": "Europe/Prague"})
    times = {"Submit": "2024-10-26T12:00:00", "Start": "2024-10-26T12:00:00", "End": "2024-10-28T12:00:00"}
    site.load([job(1, Elapsed="2-01:00:00", **times)])
    assert site.figure_by("wall_hours", "day") == {"2024-10-26": 12, "2024-10-27": 25, "2024-10-28": 12}


def test_elapsed_tells_which_of_a_repeated_hour_a_job_started_in(site):
    day = "2024-10-27T"
    times = {"Submit": day + "01:00:00", "Start": day + "02:30:00", "End": day + "03:30:00"}
    site.load([job(1, Elapsed="02:00:00", **times), job(2, **times)], "--timezone=Europe/Prague")
    assert_has(site.job(1)["job"], start=day + "00:30:00+00:00")
    assert_has(site.job(2)["job"], start=day + "01:30:00+00:00")


@pytest.mark.parametrize("variable", ["Asia/Tokyo", ":/usr/share/zoneinfo/Asia/Tokyo"])
def test_the_zone_defaults_to_the_machines(site, variable):
    site.configure(site={"timezone": None})
    machine = {"TZ": variable}
    site.run("import", "jobs", site.write([job(1)]), env=machine)
    assert site.run("job", 1, "--format=json", env=machine).json["job"]["start"] == D + "10:00:00+09:00"


def test_an_unknown_zone_is_not_taken_for_utc(site):
    result = site.run("import", "jobs", site.write([job(1)]), "--timezone=Europe/Atlantis", status=2)
    assert "Europe/Atlantis" in result.stderr


def test_a_changed_zone_stops_figures_and_imports_until_the_days_are_rebuilt(site):
    site.load([LATE])
    site.configure(site={"timezone": "Europe/Lisbon"})
    service = site.serve()

    assert "quipu db rebuild" in site.run("usage", status=1).stderr
    assert "quipu db rebuild" in site.refusal([job(2)])
    assert "quipu db rebuild" in assert_problem(service.get("usage"), 503)

    site.run("db", "rebuild")
    assert site.figure_by("cpu_hours", "day") == {"2024-05-06": 2, "2024-05-07": 2}
    assert service.json("usage")["total"]["cpu_hours"] == 4
    assert site.load([job(2)])["new"] == 1
