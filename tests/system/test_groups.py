"""A run's group is its account, its Unix group, or its user's group in the people file."""

import pytest

from harness.sacct import job, on

PEOPLE = "user,group,role,parent\nada,cells,lead,\nbo,genes,member,cells\n"


@pytest.fixture
def site(site):
    site.load(
        [
            job(1, NCPUS=1, Account="cells", Group="staff", **on("2024-01-31")),
            job(2, NCPUS=2, Account="rocks", Group="staff", **on("2024-02-01")),
            job(3, NCPUS=4, Account="genes", Group="guests", User="bo"),
            job(4, NCPUS=8, Account="", Group="", User="cy"),
        ]
    )
    site.load_people(PEOPLE)
    return site


def by_group(site, source):
    site.configure(site={"groups": source})
    return site.figure_by("cpu_hours", "group")


def test_the_setting_chooses_the_source_without_a_new_import(site):
    assert by_group(site, "account") == {"cells": 1, "rocks": 2, "genes": 4, "unassigned": 8}
    assert by_group(site, "unix") == {"staff": 3, "guests": 4, "unassigned": 8}
    assert by_group(site, "people") == {"cells": 3, "genes": 4, "unassigned": 8}
    assert {row["id"]: row["group"] for row in site.jobs()} == {
        "1": "cells", "2": "cells", "3": "genes", "4": "unassigned",
    }  # fmt: skip


def test_a_group_includes_its_sub_groups_at_any_depth(site):
    site.load_people(PEOPLE + "di,rocks,member,genes\n")
    assert site.total(group="cells")["cpu_hours"] == 7
    assert site.total(group="genes")["cpu_hours"] == 6
    assert sorted(row["id"] for row in site.jobs(group="genes")) == ["2", "3"]


def test_a_corrected_file_replaces_the_old_one_and_corrects_history(site):
    site.load_people("user,group\ncy,rocks\n")
    assert by_group(site, "people") == {"rocks": 8, "unassigned": 7}


def test_someone_who_moves_takes_only_their_later_days_along(site):
    site.load_people("user,group,from,to\nada,cells,,2024-01-31\nada,rocks,2024-02-01,\n")
    assert by_group(site, "people") == {"cells": 1, "rocks": 2, "unassigned": 12}


def test_someone_in_two_groups_is_charged_once_to_the_primary_one(site):
    site.load_people("user,group,primary\nada,cells,\nada,rocks,yes\n")
    assert by_group(site, "people") == {"rocks": 3, "unassigned": 12}


def test_a_people_file_from_a_spreadsheet_is_read(site):
    site.load_people('\ufeffGroup;User\r\n"rocks";"cy"\r\n')
    assert by_group(site, "people") == {"rocks": 8, "unassigned": 7}


@pytest.mark.parametrize(
    "text", ["", "user,role\nada,lead\n", "user,group,parent\nada,a,b\nbo,b,a\n"], ids=["empty", "no group", "cycle"]
)
def test_an_unusable_people_file_leaves_the_earlier_one_in_force(site, text):
    assert "people.csv" in site.run("import", "people", site.write(text, "people.csv"), status=1).stderr
    assert by_group(site, "people") == {"cells": 3, "genes": 4, "unassigned": 8}
