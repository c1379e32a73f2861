"""`quipu import people` in its forms, and the figures of `quipu people`."""

import random
from datetime import date, timedelta

import pytest

from harness import saved_cluster as slurm
from harness.figures import assert_has
from harness.sacct import job, on
from harness.storage import ask, load

CLEAN = """user,name,group,group_name,kind,role,parent,from,to
ada,Ada Černá,cells,Cell Biology,research,lead,,2023-01-13,
bo,,genes,,research,member,cells,2023-02-03,2023-04-05
cy,,desk,,support,,,2023-03-01,
"""


def everything(site):
    return [ask(site, *command) for command in (["people"], ["groups"], ["group", "cells"])]


@pytest.mark.parametrize(
    "text, arguments",
    [
        (
            "\ufeffStaff list;;;\r\n\r\nUSER;Name;Group;Group name;Kind;Role;Parent;From;To\r\n"
            "ada;Ada Černá;cells;Cell Biology;Research;Lead;;13/01/2023;\r\n;;;;;;;;\r\n"
            "bo;;genes;;Research;Member;Cells;03/02/2023;05/04/2023\r\ncy;;desk;;Support;;;01/03/2023;\r\n",
            [],
        ),
        (CLEAN.replace("user,name,group,", "Login,name,Lab,"), ["--columns=user=Login,group=Lab"]),
        ("a,b,c,d,e,f,g,h,i\n" + CLEAN.partition("\n")[2], ["--columns=" + CLEAN.partition("\n")[0]]),
        (CLEAN.partition("\n")[2], ["--columns=" + CLEAN.partition("\n")[0]]),
    ],
    ids=["a spreadsheet", "by headings", "by places", "no header"],
)
def test_another_form_of_the_file_gives_the_same(site, other_site, text, arguments):
    other_site.load_people(CLEAN)
    site.run("import", "people", site.write(text), *arguments)
    assert everything(site) == everything(other_site)
    assert_has(ask(site, "group", "cells"), leads=[{"user": "ada", "name": "Ada Černá"}])
    assert_has(ask(site, "groups")["rows"][0], group="cells", name="Cell Biology", kind="research", members=1)


def test_other_headers_are_met_with_the_option_and_a_skipped_line_is_told(site):
    path = site.write("Login,Mail,Lab\nada,a@example.org,cells\n")
    assert "--columns" in site.run("import", "people", path, status=1).stderr
    done = site.run("import", "people", path, "--columns=user,-,group")
    assert ":1: taken for the header" in done.stderr and "people 1, groups 1" in done.stdout


def test_dates_that_could_be_either_are_asked_about(site):
    path = site.write("user,group,from\nada,cells,03/02/2023\n")
    assert "--date-order" in site.run("import", "people", path, status=1).stderr
    site.run("import", "people", path, "--date-order=dmy")
    assert ask(site, "people")["from"] == "2023-02-03"


def test_a_misspelt_column_and_a_second_name_are_noted(site):
    notes = site.run("import", "people", site.write("user,group,name,form\nada,a,Ada,\nada,b,Eda,\n")).stderr
    assert '"form" is not used' in notes and ':3: the name of ada stays "Ada"' in notes


GETENT = "root:x:0:\nsudo:x:27:ada\nada:x:1000:\nrocks:*:2002:bo, ada\ncells:x:2001:ada\nnogroup:x:65534:cy\n"
PASSWD = "ada:x:1000:1000:Ada Lobo,,,:/home/ada:/bin/sh\nbo:x:1001:2001::/home/bo:/bin/sh\ncy:x:1002:2001::/:\n"


def test_getent_gives_groups_and_passwd_the_primary_ones(site):
    site.configure(site={"groups": "people"})
    site.load([job(n, NCPUS=n, User=user) for n, user in ((1, "ada"), (2, "bo"), (4, "cy"))])
    done = site.run("import", "people", "-", stdin=GETENT.encode())
    assert "system groups left out: 2" in done.stderr
    assert site.figure_by("cpu_hours", "group") == {"rocks": 3, "unassigned": 4}
    site.load_people(PASSWD + GETENT)
    assert site.figure_by("cpu_hours", "group") == {"rocks": 1, "cells": 6}
    assert ask(site, "group", "rocks")["rows"][0]["name"] == "Ada Lobo"
    site.run("import", "people", site.write(GETENT), "--min-gid=0")
    assert site.figure_by("cpu_hours", "group")["sudo"] == 1


def test_a_stray_line_among_getents_refuses_the_file(site):
    assert ":7:" in site.run("import", "people", site.write(GETENT + "and so on\n"), status=1).stderr


def test_the_worked_example_of_a_member_who_changes_group(site):
    """A run of 48 hours on 10 CPUs from noon on 30 January; see docs/reference/groups.md."""
    site.configure(site={"groups": "people"})
    times = {"Submit": "2024-01-30T12:00:00", "Start": "2024-01-30T12:00:00", "End": "2024-02-01T12:00:00"}
    site.load([job(1, NCPUS=10, Elapsed="2-00:00:00", **times)])
    people = "user,group,from,to\nada,cells,2023-09-01,2024-01-{}\nada,rocks,{},\n"
    site.load_people(people.format(31, "2024-02-01"))
    assert site.figure_by("cpu_hours", "group") == {"cells": 360, "rocks": 120}
    assert_has(ask(site, "people", period="2024")["total"], enabled=1, new=0, departed=0, returned=0)
    site.load_people(people.format(30, "2024-01-31"))
    assert site.figure_by("cpu_hours", "group") == {"cells": 120, "rocks": 360}


def months(reply):
    return [(row["enabled"], row["new"], row["returned"], row["departed"]) for row in reply["rows"]]


def test_accounts_by_month_fall_when_people_leave(site):
    site.load_people(
        "user,group,kind,from,to\nold,a,research,2020-01-01,2021-01-01\nada,a,,2022-06-01,\n"
        "bo,a,,2023-01-31,2023-01-31\nbo,b,test,2023-03-05,\n"
        "cy,a,,2023-03-01,\ndi,a,,,\neva,a,,,\nfay,a,,,\nlate,a,,2024-01-01,\n"
    )
    site.load([job(1, User="ada", NCPUS=6, **on("2023-01-05")), job(2, User="di", NCPUS=1, **on("2023-02-10")),
               job(3, User="di", NCPUS=1, **on("2023-02-11")),
               job(4, User="guest", NCPUS=2, **on("2023-03-20"))])  # fmt: skip
    load(site, "2023-02-01,fs,eva,,0", "2023-03-09,fs,eva,,5", "2023-03-09,fs,ada,,5", "2023-03-09,fs,root,,5")
    reply = ask(site, "people", period="2023-Q1", limit=2)
    assert months(reply) == [(2, 1, 0, 0), (2, 1, 0, 1), (6, 3, 1, 0)]
    assert reply["total"] == {
        "registered": 8, "enabled": 6, "renewed": 1, "new": 5, "returned": 1, "departed": 1,
        "new_per_month": pytest.approx(5 / 3), "net_per_month": pytest.approx(5 / 3), "peak_month": "2023-03",
        "peak_new": 3, "ran_job": 3, "storage_only": 1, "storage_only_share": 0.25, "inferred": 3, "undated": 1,
        "unlisted": 1,
    }  # fmt: skip
    assert [(row["group"], row["users"]) for row in reply["groups"]] == [("a", 4), ("b", 1), ("unassigned", 1)]
    assert [(row["kind"], row["users"]) for row in reply["kinds"]] == [("research", 4), ("test", 1), (None, 1)]
    assert [(row["user"], row["running_share"]) for row in reply["by_cpu_hours"]] == [("ada", 0.6), ("di", 0.8)]
    assert_has(reply["by_jobs"][0], user="di", amount=2.0, share=0.5)
    assert "first job or stored file" in site.run("people").stdout
    assert "ada" not in site.run("people", "--names=hide", "--format=json").stdout


def test_without_a_people_file_slurms_associations_tell_who_has_left(site):
    site.load([job(n, User=user, Account="a", **on("2023-01-10")) for n, user in enumerate(["ada", "bo", "old"], 1)])
    for at, users in (("2023-02-10", ["ada", "bo"]), ("2023-03-10", ["ada", "cy"])):
        slurm.load(site, slurm.associations(slurm.account("a"), *(slurm.member(user, "a") for user in users)), at=at)
    assert months(ask(site, "people", period="2023-Q1")) == [(2, 3, 0, 1), (2, 0, 0, 0), (2, 1, 0, 1)]


def test_an_empty_site_has_nobody(site):
    reply = ask(site, "people")
    assert reply["rows"] == []
    assert_has(reply["total"], registered=0, new_per_month=None, storage_only=None)


@pytest.mark.parametrize("seed", range(3))
def test_random_stays_against_a_count_day_by_day(site, seed):
    chance, start = random.Random(seed), date(2023, 1, 1)
    stays = [(f"u{chance.randrange(30)}", *sorted(chance.sample(range(-30, 190, 5), 2))) for _ in range(70)]
    site.load_people(
        "user,group,from,to\n"
        + "".join(f"{user},g,{start + timedelta(first)},{start + timedelta(end - 1)}\n" for user, first, end in stays)
    )
    expected, before, ever = {}, set(), set()
    for day in range(-30, 181):
        now = {user for user, first, end in stays if first <= day < end}
        month = f"{start + timedelta(day):%Y-%m}"
        _, new, back, gone = expected.get(month, (0, 0, 0, 0))
        expected[month] = len(now), new + len(now - ever), back + len(now & ever - before), gone + len(before - now)
        before, ever = now, ever | now
    assert months(ask(site, "people", period="2023-H1")) == list(expected.values())[1:]
