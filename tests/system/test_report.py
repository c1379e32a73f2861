"""The report's figures and sentences, on a site small enough to work out on paper."""

import json
import re
from datetime import datetime, timedelta

import pytest

from harness import storage
from harness.report import Report, report
from harness.sacct import duration, job
from harness.saved_cluster import partition
from harness.storage import TB
from harness.wire import assert_problem

LEAD, MEMBER, STRANGER = "games", "daemon", "nobody"
PEOPLE = f"""user,name,group,group_name,role,from
{LEAD},Lena Lead,cells,Cell Biology,lead,2022-01-01
{MEMBER},,cells,,member,2022-01-01
zoe,Zoe Zed,zoe,Zoe's lab,member,2023-03-01
"""
HOUR = 3600


def run(number, user, submit, wait, elapsed, cpus, gpus="", partition="short-cpu", name="sim"):
    submit = datetime.fromisoformat(submit)
    start = submit + timedelta(seconds=wait)
    return job(
        number, User=user, Account="zoe" if user == "zoe" else "cells", Partition=partition, NCPUS=cpus, JobName=name,
        Submit=submit.isoformat(), Start=start.isoformat(), End=(start + timedelta(seconds=elapsed)).isoformat(),
        Elapsed=duration(elapsed), AllocTRES=f"cpu={cpus},node=1{gpus}",
    )  # fmt: skip


JOBS = [
    run(1, LEAD, "2022-01-03T09:00", 0, 10 * HOUR, 10),
    # Across New Year: 12 of its hours are of 2022, and 12 of 2023.
    run(2, MEMBER, "2022-12-31T12:00", 0, 24 * HOUR, 5),
    # A burst of three.
    run(3, MEMBER, "2023-02-01T09:00:00", 2 * HOUR, HOUR, 1),
    run(4, MEMBER, "2023-02-01T09:00:30", 4 * HOUR, HOUR, 1),
    run(5, MEMBER, "2023-02-01T09:01:00", 6 * HOUR, HOUR, 1),
    run(6, LEAD, "2023-05-10T09:00", 30, 10 * HOUR, 8, ",gres/gpu=2,gres/gpu:a100=2", "short-gpu"),
    run(7, LEAD, "2023-08-10T09:00", 30 * HOUR, 5 * HOUR, 4, ",gres/gpu=1,gres/gpu:t4=1", "short-gpu"),
    run(8, "zoe", "2023-08-20T09:00", 0, 600, 6, name="sys/dashboard/sys/jupyter"),
    run(9, "zoe", "2023-12-30T09:00", 10, 9 * HOUR, 4, partition="zoe"),
]
CPU_HOURS = 60 + 3 + 80 + 20 + 1 + 36
RATES = """resource,type,price,currency,from,to
cpu,,0.10,EUR,,
gpu,,1,,,
gpu,A100,2,,,2023-06-30
storage,,5,,,
"""


@pytest.fixture(scope="module")
def small(module_site):
    module_site.load(JOBS)
    module_site.load_people(PEOPLE)
    held = {"2022-12-01": 1, "2023-01-01": 2, "2023-07-02": 8, "2023-12-01": 4}
    storage.load(
        module_site,
        *(f"{day},work,{MEMBER},,{size * TB}" for day, size in held.items()),
        *(f"{day},work,zoe,,{TB}" for day in held),
        *(f"{day},work,,,{(size + 1) * TB},,{6 * TB}" for day, size in held.items()),
    )
    storage.site_file(module_site, "rates.csv", RATES)
    storage.site_file(module_site, "events.csv", "date,kind,title\n2023-08-15,training,A course\n")
    return module_site


@pytest.fixture(scope="module")
def yearly(small):
    return report(small, period=2023)


@pytest.fixture(scope="module")
def service(small):
    return small.serve()


def test_the_totals_are_those_of_usage_beside_a_year_before(small, yearly):
    for prefix, year in (("", 2023), ("previous_", 2022)):
        total = small.total(period=year)
        assert {name: yearly.values[prefix + name] for name in total} == total
    assert yearly.values["cpu_hours"] == CPU_HOURS and yearly.values["cpu_hours_change"] == pytest.approx(0.25)
    assert "That is 25% more than a year earlier (160)." in yearly.prose("run-times")
    assert "That is 3.5 times the figure of a year earlier (2)." in yearly.prose("jobs")
    assert yearly.column("hours_over_time", "month", "previous_cpu_hours")["2023-12"] == 60


def test_waits_are_of_the_runs_that_started_and_a_burst_counts_once(yearly):
    assert yearly.column("waits", "range", "jobs") == {
        "under_1min": 3, "1min_to_10min": 0, "10min_to_1h": 0, "1h_to_8h": 3, "8h_to_24h": 0, "over_24h": 1,
    }  # fmt: skip
    assert yearly.values["median_wait_s"] == 2 * HOUR
    assert yearly.values["p90_wait_s"] == pytest.approx((6 + 0.4 * 24) * HOUR)
    assert yearly.values["burst_mean_wait_s"] == (4 * HOUR + 30 + 30 * HOUR + 0 + 10) / 5
    assert yearly.column("waits_by_quarter", "quarter", "immediate_share") == {
        "2023-Q1": 0, "2023-Q2": 1, "2023-Q3": 0.5, "2023-Q4": 1,
    }  # fmt: skip
    assert yearly.column("gpu_types", "gpu_type", "median_wait_s") == {"a100": 30, "t4": 30 * HOUR}


def test_run_times_and_sizes_are_of_the_jobs_that_ended(yearly):
    assert sum(row["jobs"] for row in yearly.tables["run_times"]) == yearly.values["jobs_ended"] == 8
    assert yearly.values["long_jobs"] == 7 and yearly.values["median_long_run_s"] == 5 * HOUR
    assert yearly.column("job_sizes", "size", "jobs") == {"1": 3, "2–4": 2, "5–16": 3}
    assert yearly.values["ondemand_jobs"] == 1


def test_storage_has_its_end_its_peak_and_its_mean_apart(yearly):
    assert (yearly.values["storage_bytes"], yearly.values["peak_storage_bytes"]) == (5 * TB, 9 * TB)
    assert yearly.values["mean_storage_bytes"] == pytest.approx((182 * 3 + 152 * 9 + 5) * TB / 335)
    assert "Its peak was higher: 9 TB, on 2 July 2023." in yearly.prose("storage")
    assert "The file system work is 83% full (space)." in yearly.prose("discussion")


def test_an_event_has_its_before_and_its_after(yearly):
    (row,) = yearly.tables["around_events"]
    assert (row["days"], row["before_mean_wait_s"], row["after_mean_wait_s"]) == (30, 30 * HOUR, 0)
    assert row["before_daily_cpu_hours"] == pytest.approx(20 / 30)


def test_a_groups_report_opens_with_a_page_for_its_funder(service):
    own = Report(service.json("report", LEAD, period=2023, group="cells"))
    assert own.answer["subject"] == "Group: Cell Biology (cells)" and own.answer["sections"][0]["id"] == "summary"
    assert own.exhibits("summary") == ["summary_members", "summary_gpu_types", "costs"]
    assert own.column("summary_members", "user", "cpu_hours") == {LEAD: 100, MEMBER: 63}
    assert own.column("summary_gpu_types", "gpu_type", "gpu_hours") == {"a100": 20, "t4": 5}
    assert own.values["site_cpu_share"] == 163 / CPU_HOURS and own.values["peak_storage_bytes"] == 8 * TB
    # 2 TB for six months and a day, 8 TB for five less that day, and 4 TB for December.
    months = 2 * (6 + 1 / 31) + 8 * (5 - 1 / 31) + 4
    assert own.values["cost"] == pytest.approx(163 * 0.10 + 20 * 2 + 5 * 1 + months * 5)
    assert "this use comes to €340.33." in own.prose("summary")
    assert "zoe" not in json.dumps(own.answer) and "utilisation" not in own.sections


@pytest.mark.parametrize(
    "caller, asked, hours",
    [
        (MEMBER, {}, 63),
        (LEAD, {"user": f"{LEAD},{MEMBER}"}, 163),
        (None, {"user": f" zoe, {MEMBER},"}, 100),
        (None, {"account": "zoe"}, 37),
        (MEMBER, {"group": "cells"}, None),
        (MEMBER, {"user": f"{MEMBER},{LEAD}"}, None),
        (LEAD, {"user": f"{MEMBER},zoe"}, None),
        (STRANGER, {"group": "cells"}, None),
    ],
)
def test_a_report_covers_what_was_asked_if_the_caller_may_see_it(service, caller, asked, hours):
    reply = service.get("report", caller, period=2023, **asked)
    if hours is None:
        assert_problem(reply, 403)
    else:
        assert reply.json["values"]["cpu_hours"] == hours and reply.json["subject"]


def test_several_users_storage_is_their_sum(service):
    assert service.json("report", period=2023, user=f"zoe,{MEMBER}")["values"]["storage_bytes"] == 5 * TB


@pytest.mark.parametrize("asked", [{}, {"group": "zoe"}, {"user": f"zoe,{LEAD}"}, {"account": "zoe"}])
def test_an_anonymous_report_names_nobody_nor_what_is_named_after_them(service, asked):
    names = rf"(?i)\b({LEAD}|{MEMBER}|zoe|Lena|Zed)\b"
    assert re.search(names, service.get("report", period=2023, **asked).text)
    assert not re.search(names, service.get("report", period=2023, anonymous="true", **asked).text)


def test_ranks_follow_cpu_hours_and_stay_the_same_throughout(small):
    hidden = report(small, "--anonymous", period=2023)
    assert hidden.column("users_by_cpu_hours", "user", "cpu_hours") == {"User 1": 100, "User 2": 63, "User 3": 37}
    assert hidden.column("users_by_jobs", "user", "jobs_submitted") == {"User 2": 3, "User 1": 2, "User 3": 2}
    assert hidden.column("partitions", "partition", "median_wait_s")["User 3"] == 10


@pytest.mark.parametrize(
    "asked, language, words, step, steps",
    [
        ({"period": "2023-H1"}, "en", "4 jobs were submitted in the first half of 2023", "month", 6),
        ({"period": "2023-Q2"}, "en", "1 job was submitted in the second quarter of 2023", "week", 14),
        ({"period": "2023-Q2"}, "pt-BR", "foi submetido 1 job no segundo trimestre de 2023", "week", 14),
        ({"period": "2023-05"}, "cs", "za květen 2023 byla zadána 1 úloha a výpočty spotřebovaly 80", "day", 31),
        ({"period": "2023-02"}, "cs", "byly zadány 3 úlohy a výpočty spotřebovaly 3 CPU hodiny", "day", 28),
        ({"period": "2023"}, "cs", "v roce 2023 bylo zadáno 7 úloh", "month", 12),
        ({"from": "2023-08-10", "to": "2023-08-20"}, "cs", "od 10. srpna 2023 do 20. srpna 2023 byly", "day", 11),
        ({}, "en", "9 jobs were submitted from 3 January 2022 to 30 December 2023", "month", 24),
        ({"from": "2015-01-01"}, "pt-BR", "de 1 de janeiro de 2015 a 30 de dezembro de 2023", "year", 9),
    ],
)
def test_any_period_has_its_words_its_plurals_and_its_steps(service, asked, language, words, step, steps):
    told = Report(service.json("report", language=language, **asked))
    assert words in told.prose("summary") and "{" not in told.prose()
    assert len({row[step] for row in told.tables["jobs_over_time"]}) == steps
    assert sum(row["jobs_submitted"] for row in told.tables["jobs_over_time"]) == told.values["jobs_submitted"]


def test_a_comparison_with_a_year_that_is_only_partly_on_record_says_so(site):
    site.load([JOBS[1], JOBS[2]])
    assert "The records begin on 31 December 2022" in report(site, period=2023).prose("summary")


def test_a_section_with_no_data_is_left_out_with_a_line_on_what_to_import(site):
    assert "nothing to report" in site.run("report", "--format=json", status=1).stderr
    empty = report(site, period=2023)
    assert list(empty.sections) == ["summary", "introduction", "method"]
    for command in ("import storage", "import people", "import jobs", "collect"):
        assert f"`quipu {command}`" in empty.prose("method")
    site.load([job(1, Cluster="marvin")])
    for language in ("pt-BR", "cs", "en"):
        one = report(site, period=2024, language=language)
    assert one.answer["site"] == "marvin" and "storage" not in one.sections and one.sections["users"]["number"] == "2"
    assert "The records do not say which jobs had GPUs" in one.prose("method")
    assert "year earlier (" not in one.prose() and one.values["cpu_hours_change"] is None


@pytest.mark.parametrize(
    "row, cause",
    [("cpu,,cheap,EUR", '"cheap"'), ("ram,,1,EUR", '"ram"'), ("gpu,,1,CZK", "keep to one"), ("gpu,,1,€", "a code")],
)
def test_no_cost_is_given_from_a_faulty_price_list(site, row, cause):
    storage.site_file(site, "rates.csv", f"resource,type,price,currency\ncpu,,1,eur\n{row}\n")
    said = site.run("report", "--period=2023", "--format=json", status=1).stderr
    assert "rates.csv:3: " in said and cause in said
    assert [(fault["file"], fault["line"]) for fault in storage.ask(site, "status")["problems"]] == [("rates.csv", 3)]


def test_a_price_list_whose_types_would_be_lost_is_refused(site):
    storage.site_file(site, "rates.csv", "resource,GPU type,price,currency,note\ngpu,a100,1,EUR,new\n")
    assert '"GPU type" is not used' in site.run("report", "--period=2023", "--format=json", status=1).stderr


def test_the_limits_are_only_of_clusters_that_had_jobs(site):
    site.load([job(1, Cluster="used")])
    for name in ("used", "idle"):
        site.run("import", "cluster", site.write(partition(f"of-{name}")), f"--cluster={name}")
    limits = site.run("report", "--format=json").json["tables"]["partition_limits"]
    assert [row["partition"] for row in limits] == ["of-used"]
