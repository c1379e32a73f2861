"""`quipu quotas`, `quipu alerts` and /metrics."""

import json
import re

import pytest

from harness.figures import assert_has
from harness.sacct import job, on
from harness.saved_cluster import NOW
from harness.storage import GB, ask, days, load, site_file

TODAY = NOW.date()


def by_owner(site, **parameters):
    return {row["user"] or row["group"]: row for row in ask(site, "quotas", **parameters)["rows"]}


def test_each_state_and_a_share_above_one(site):
    used = {"fine": 79, "near": 80, "over": 107, "blocked": 120}
    load(site, *(f"2024-05-06,fs,{user},,{size},,100,,120" for user, size in used.items()),
         "2024-05-06,fs,unlimited,,5", "2024-05-06,fs,unknown,,,,100")  # fmt: skip
    rows = by_owner(site)
    assert [row["state"] for row in rows.values()] == list(rows)
    assert [row["share"] for row in rows.values()] == [1.2, 1.07, 0.8, 0.79, None, None]
    assert "107%" in site.run("quotas").stdout
    assert ask(site, "quotas", limit=1)["count"] == 6


def test_grace_that_has_run_out_blocks(site):
    header = "Disk quotas for usr {0} (uid 1001):\nFilesystem kbytes quota limit grace files quota limit grace\n"
    report = "".join(
        header.format(user) + f"/scratch 110* 100 200 {grace} 1 0 0 -\n"
        for user, grace in [("ada", "3d"), ("bo", "none")]
    )
    site.run("import", "storage", site.write(report), "--date=today")
    rows = {row["user"]: row for row in ask(site, "quotas")["rows"] if row["measure"] == "bytes"}
    assert rows["ada"]["state"] == "over" and rows["ada"]["grace_until"] > TODAY.isoformat()
    assert_has(rows["bo"], state="blocked", grace_until=None)


def test_one_users_later_reading_hides_nobody_but_a_weeks_absence_does(site):
    load(site, "2024-05-01,fs,gone,,1,,9", "2024-05-07,fs,ada,,2,,9", "2024-05-08,fs,bo,,3,,9")
    assert list(by_owner(site)) == ["bo", "ada"]
    assert list(by_owner(site, as_of="2024-05-06")) == ["gone"]


def test_a_caller_gets_their_own_and_their_groups(site):
    site.load_people("user,group\ndaemon,cells\nbin,cells\nyan,stars\n")
    load(site, "2024-05-06,home,daemon,,50,,100", "2024-05-06,home,bin,,99,,100", "2024-05-06,work,,cells,70,,100",
         "2024-05-06,work,,stars,95,,100")  # fmt: skip
    service = site.serve()
    rows = service.json("quotas", "daemon")["rows"]
    assert [(row["filesystem"], row["user"] or row["group"], row["used"]) for row in rows] == [
        ("work", "cells", 70), ("home", "daemon", 50), ("home", "cells", 149),
    ]  # fmt: skip
    assert service.json("glance", "daemon")["quota"] == rows[0]
    assert service.json("summary", "bin", include="quota")["quota"]["share"] == 0.99
    assert service.json("glance", "nobody")["quota"] is None


def test_a_groups_limit_alone_holds_for_what_its_members_have(site):
    site.load_people("user,group,parent\nada,cells,\nbo,genes,cells\n")
    load(site, "2024-01-01,fs,,cells,,,10", "2024-05-06,fs,ada,,4", "2024-05-06,fs,bo,,5", "2024-05-06,fs,,genes,1")
    assert_has(by_owner(site)["cells"], used=9, share=0.9, state="near", day="2024-05-06")


def test_a_limit_holds_until_a_report_tells_of_another_or_of_none(site):
    load(site, "2024-05-06,fs,ada,,1,,20")
    for day, figures, share in ((6, "10", 0.5), (7, "15", 0.75), (8, "15,,0", None), (9, "16", None)):
        load(site, f"2024-05-0{day},fs,ada,,{figures}")
        assert by_owner(site)["ada"]["share"] == share


def test_a_user_sees_the_limit_of_a_fileset_that_they_are_in_and_no_group_has(site):
    entry = {"type": "fileset", "user": "daemon", "path": "/p/x", "total_block_usage": 1, "block_limit": 9,
             "total_file_usage": 107, "file_limit": 100, "block_usage": 1, "file_usage": 7}  # fmt: skip
    site.run("import", "storage", site.write(json.dumps({"version": 1, "timestamp": 1714989600, "quotas": [entry]})))
    service = site.serve()
    assert_has(service.json("glance", "daemon")["quota"], group=None, holder="/p/x", share=1.07, state="over")
    assert site.run("alerts").stdout.startswith("/p/x on ")
    assert service.json("quotas", "bin")["rows"] == []


@pytest.fixture
def filling(site):
    """The worked example of docs/reference/storage.md: 2 TB a day, to 740 of 1,000 TB on 30 June."""
    load(site, *(f"{day},project,,,{740 - 2 * ago} TB,,1000 TB" for day, ago in days("2024-06-30", 60)))
    return site


def test_an_alert_comes_on_the_day_worked_out_and_not_before(filling):
    assert filling.run("alerts", "--as-of=2024-06-30", "--days=29").stdout == ""
    (row,) = ask(filling, "alerts", as_of="2024-06-30")["rows"]
    assert_has(row, of="filesystem", filesystem="project", threshold=0.8, date="2024-07-30", passed=False)
    text = filling.run("alerts", "--as-of=2024-06-30").stdout
    assert re.fullmatch(r"project, bytes: will reach 80% about 2024-07-30 \(.*\); 740 TB of 1.00 PB on .*\n", text)
    rows = ask(filling, "alerts", as_of="2024-06-30", days=130)["rows"]
    assert [row["date"] for row in rows] == ["2024-07-30", "2024-11-07"]
    assert "was due to reach 100% on 2024-11-07" in filling.run("alerts").stdout


def test_what_has_passed_is_told_once_unless_hidden(site):
    load(site, *(f"2024-05-06,{row}" for row in ("a,,,85,,100", "b,,,100,,100", "a,ada,,9,,10", "a,bo,,11,,10")))
    rows = ask(site, "alerts")["rows"]
    assert [(row["user"] or row["filesystem"], row["threshold"]) for row in rows] == [("a", 0.8), ("b", 1), ("bo", 1)]
    assert site.run("alerts", "--passed=hide").stdout == ""


def test_a_user_far_under_their_limit_is_found_by_their_pace(site):
    for user, pace in (("fast", 3), ("slow", 0.1)):
        load(site, *(f"{day},fs,{user},,{int((45 - pace * ago) * GB)},,100 GB" for day, ago in days(TODAY, 15)))
    assert [row["user"] for row in ask(site, "alerts")["rows"]] == ["fast"]


def test_a_recent_surge_is_told_by_the_earliest_date(site):
    load(site, *(f"{day},fs,,,{100 + 60 * max(6 - ago, 0)} TB,,1000 TB" for day, ago in days(TODAY, 120)))
    assert ask(site, "alerts", days=20, by="earliest")["rows"][0]["threshold"] == 0.8


def test_a_budget_file_that_cannot_be_read_is_not_passed_over_in_silence(site):
    site.load([job(1, Account="cells")])
    site_file(site, "budgets.csv", "team,hours\ncells,5\n")
    assert "budgets.csv" in site.run("alerts").stdout


def test_metrics_have_the_figures_of_the_alerts(site):
    name = 'a"b\\c'
    load(site, *(f'{day},"a""b\\c",,,{740 - 2 * ago} TB,,1000 TB' for day, ago in days(TODAY, 60)),
         f"{TODAY},fs,full,,10,,10", f"{TODAY},fs,roomy,,6,,10")  # fmt: skip
    site.load([job(1, Account="cells", **on(TODAY.replace(day=1)))])
    site_file(site, "budgets.csv", f"group,period,cpu_hours\ncells,{TODAY.year},4\ncells,{TODAY:%Y-%m},900\n")
    service = site.serve()
    reply = service.fetch("/metrics")
    assert reply.headers["content-type"].startswith("text/plain; version=0.0.4")
    lines = [line.rsplit(" ", 1) for line in reply.text.splitlines() if not line.startswith("#")]
    samples = {series: float(value) for series, value in lines}
    assert len(samples) == len(lines)
    labels = 'of="filesystem",filesystem="a\\"b\\\\c",measure="bytes"'
    assert ask(site, "alerts", filesystem=name)["rows"][0]["used"] == samples[f"quipu_used{{{labels}}}"] == 740e12
    assert samples[f'quipu_days_left{{{labels},threshold="0.8"}}'] == 30
    assert samples['quipu_days_left{of="budget",group="cells",measure="cpu_hours",threshold="1"}'] == 0
    assert 'user="full"' in reply.text and "roomy" not in reply.text
    assert service.fetch("/metrics", "daemon").status == 403


def test_a_csv_has_every_row(site):
    load(site, "".join(f"2024-05-01,work,user{number},,1000\n" for number in range(150)))
    assert len(site.run("quotas", "--format=csv").stdout.splitlines()) == 1 + 150
