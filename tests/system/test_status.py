"""How fresh and how complete the data is."""

from harness.figures import assert_has
from harness.sacct import job, on
from harness.saved_cluster import ago, load, partition, squeue
from harness.wire import assert_problem


def status(site):
    return site.run("status", "--format=json").json


def test_a_source_shows_its_error_until_it_succeeds_again(site):
    site.load([job(1)])
    site.refusal("JobID|User\n1|ada\n")
    success, failure = status(site)["rows"]
    assert_has(failure, source="import_jobs", cluster=None, state="failing")
    assert "Submit" in failure["error"] and success["succeeded_at"]
    site.load([job(1)])
    (source,) = status(site)["rows"]
    assert_has(source, cluster="default", state="ok", error=None)


def test_a_gap_is_three_days_or_more_in_which_nothing_was_submitted(site):
    days = ["2024-05-03", "2024-05-06", "2024-05-10", "2024-06-01"]
    long_job = job(9, Cluster="a", **{**on("2024-05-10"), "End": "2024-05-20T10:00:00", "Elapsed": "10-00:00:00"})
    site.load([job(n, Cluster="a", **on(day)) for n, day in enumerate(days, 1)] + [long_job, job(1, Cluster="b")])
    first, second = status(site)["coverage"]
    assert_has(first, cluster="a", first_day=days[0], last_day=days[-1])
    assert first["gaps"] == [
        {"from": "2024-05-07", "to": "2024-05-09", "days": 3},
        {"from": "2024-05-11", "to": "2024-05-31", "days": 21},
    ]
    assert second["gaps"] == []
    assert "from 2024-05-11 to 2024-05-31" in site.run("status").stdout


def test_a_page_is_as_old_as_its_oldest_part(site):
    load(site, partition("p"), at=ago(days=2))
    load(site, squeue(), at=ago(days=1))
    for command, days in (("partitions", 2), ("queue", 1)):
        (fresh,) = site.run(command, "--format=json").json["freshness"]
        assert (fresh["updated_at"][:19], fresh["age_s"] // 86400) == (ago(days=days), days)
    assert [part["part"] for part in status(site)["coverage"][0]["parts"]] == ["partitions", "queue"]


def test_it_is_for_admins_only(site):
    site.load([job(1)])
    assert_problem(site.serve().get("status", "nobody"), 403)


def test_runaway_jobs_are_counted(site):
    site.load([job(1, End="Unknown", State="RUNNING", Timelimit="02:00:00", Elapsed="400-00:00:00")])
    assert status(site)["coverage"][0]["runaway_jobs"] == 1
