"""`quipu storage`: snapshots, views that are never added, and whose group a file counts for."""

import csv
import random

import pytest

from harness import saved_cluster as slurm
from harness.paths import reference
from harness.sacct import job, on
from harness.storage import ask, bytes_by, days, load, site_file

GPFS = (
    "mmrepquota::HEADER:version:reserved:reserved:filesystemName:quotaType:id:name:blockUsage:blockQuota:blockLimit:"
    "blockInDoubt:blockGrace:filesUsage:filesQuota:filesLimit:filesInDoubt:filesGrace:remarks:quota:defQuota:fid:"
    "filesetname:\n"
)


def load_gpfs(site, *rows):
    """Rows of a type, a name, KiB, and a fileset."""
    lines = [
        f"mmrepquota::0:1:::gpfs:{kind}:{n}:{name}:{kib}:0:0:0:none:1:0:0:0:none:e:on:off:{n}:{fileset}:\n"
        for n, (kind, name, kib, fileset) in enumerate(rows, 1)
    ]
    site.run("import", "storage", "--date=2024-05-06", site.write(GPFS + "".join(lines)))


def kib_by(site, key, **parameters):
    return {name: size // 1024 for name, size in bytes_by(site, key, **parameters).items()}


def test_every_cell_of_xdmods_expected_totals(site):
    site.run("import", "storage", *sorted(reference("storage/xdmod-torx").iterdir()))
    with reference("storage/xdmod-torx.expected.tsv").open() as file:
        expected = [
            {"day": row["day"], "bytes": int(row["bytes"]), "files": int(row["files"])}
            for row in csv.DictReader(file, delimiter="\t")
        ]
    assert len(expected) == 10
    assert ask(site, "storage", by="day")["rows"] == expected
    for key in ("user", "group", "filesystem"):
        assert sum(bytes_by(site, key, to="2018-12-31").values()) == expected[4]["bytes"]


def test_a_period_has_each_file_systems_last_snapshot_and_never_a_sum(site):
    load(site, "2024-01-10,a,ada,,10,1", "2024-01-20,a,ada,,30,2", "2024-02-05,a,ada,,20,3", "2024-01-15,b,ada,,100")
    assert bytes_by(site, "month") == {"2024-01": 130, "2024-02": 20}
    assert bytes_by(site, "filesystem") == {"a": 20, "b": 100}
    assert ask(site, "storage", by="day")["total"] == {"bytes": 120, "files": 3, "as_of": "2024-02-05"}
    assert bytes_by(site, "user", to="2024-01-14") == {"ada": 10}
    assert ask(site, "storage", filesystem="b")["rows"] == [{"filesystem": "b", "bytes": 100, "files": None}]
    assert ask(site, "storage", period="2023") == {"rows": [], "total": {"bytes": None, "files": None, "as_of": None}}


def test_views_of_the_same_bytes_are_never_added(site):
    load(site, "2024-05-06,fs,ada,,60", "2024-05-06,fs,bo,,40", "2024-05-06,fs,,cells,70", "2024-05-06,fs,,rocks,30")
    assert bytes_by(site, "day") == {"2024-05-06": 100}
    assert bytes_by(site, "user") == {"ada": 60, "bo": 40}
    assert bytes_by(site, "group") == {"cells": 70, "rocks": 30}
    load(site, "2024-05-06,fs,,,110")
    assert bytes_by(site, "day") == {"2024-05-06": 110}
    assert ask(site, "storage", by="user")["total"]["bytes"] == 100


def test_a_user_who_is_missing_from_the_last_snapshot_holds_nothing(site):
    load(site, "2024-05-05,fs,ada,,1", "2024-05-05,fs,bo,,2", "2024-05-06,fs,bo,,4")
    assert bytes_by(site, "user") == {"bo": 4}


def test_files_go_with_their_user_from_the_day_of_a_move_and_stay_after_a_departure(site):
    site.load_people("user,group,from,to\nada,cells,2024-01-02,2024-01-03\nada,rocks,2024-01-04,2024-01-05\n")
    load(site, *(f"{day},fs,ada,,{day.day}" for day, _ in days("2024-01-06", 6)))
    rows = ask(site, "storage", by="day,group,user")["rows"]
    assert [(row["bytes"], row["group"], row["departed"]) for row in rows] == [
        (1, "unassigned", False), (2, "cells", False), (3, "cells", False),
        (4, "rocks", False), (5, "rocks", False), (6, "rocks", True),
    ]  # fmt: skip
    assert bytes_by(site, "month", group="cells", to="2024-01-03") == {"2024-01": 3}
    assert bytes_by(site, "month", group="cells") == {}


def test_someone_in_several_groups_is_charged_once(site):
    site.load_people("user,group,primary\nada,cells,\nada,rocks,yes\nbo,cells,\nbo,rocks,\n")
    load(site, "2024-05-06,fs,ada,,1", "2024-05-06,fs,bo,,2", "2024-05-06,fs,cy,,4")
    assert bytes_by(site, "group") == {"rocks": 1, "cells": 2, "unassigned": 4}


def test_without_a_people_file_each_meaning_of_groups_finds_a_users_group(site):
    site.load([job(1, Account="old", Group="old", **on("2024-01-01")), job(2, Account="cells", Group="staff")])
    load(site, "2024-05-06,fs,ada,,1", "2024-05-06,fs,bo,,2")
    tree = [slurm.account("genes"), slurm.account("rocks"), slurm.member("bo", "genes"), slurm.member("bo", "rocks")]
    slurm.load(site, slurm.associations(*tree), "User|Def Acct|Admin\nbo|rocks|None\n")
    found = {}
    for source in ("account", "unix", "people"):
        site.configure(site={"groups": source})
        found[source] = bytes_by(site, "group")
    assert found == {
        "account": {"cells": 1, "rocks": 2}, "unix": {"staff": 1, "unassigned": 2}, "people": {"unassigned": 3},
    }  # fmt: skip


def test_a_group_includes_its_sub_groups(site):
    site.load_people("user,group,parent\nada,cells,\nbo,genes,cells\ncy,rocks,\n")
    load(site, "2024-05-06,fs,ada,,1", "2024-05-06,fs,bo,,2", "2024-05-06,fs,cy,,4")
    assert bytes_by(site, "group", group="cells") == {"cells": 1, "genes": 2}
    assert bytes_by(site, "user", group="genes") == {"bo": 2}


def test_unix_groups_that_are_not_the_sites_give_way_to_membership(site):
    site.load_people("user,group\nada,cells\n")
    load(site, "2024-05-06,fs,ada,,8", "2024-05-06,fs,,users,8")
    assert bytes_by(site, "group") == {"cells": 8}
    site_file(site, "storage-groups.csv", "kind,name,group\ngroup,users,rocks\n")
    assert bytes_by(site, "group") == {"rocks": 8}


def test_one_groups_report_does_not_hide_the_others(site):
    site.load_people("user,group\nada,cells\nbo,rocks\n")
    load(site, "2024-05-06,fs,ada,,10", "2024-05-06,fs,bo,,90", "2024-05-06,fs,,cells,11")
    assert bytes_by(site, "group") == {"cells": 10, "rocks": 90}
    assert bytes_by(site, "group", group="cells") == {"cells": 11}
    assert bytes_by(site, "group", group="rocks") == {"rocks": 90}


def test_a_group_that_the_chosen_view_lacks_is_counted_by_its_members(site):
    site.load_people("user,group\nada,cells\nbo,rocks\n")
    load(site, *(f"2024-05-06,fs,{row}" for row in ("ada,,15", "bo,,30", ",rocks,30", ",users,15")))
    assert bytes_by(site, "group") == {"rocks": 30, "users": 15}
    assert bytes_by(site, "group", group="cells") == {"cells": 15}


def test_members_parts_stand_in_for_a_group_with_no_row_of_its_own(site):
    load(site, "2024-05-06,fs,ada,cells,60", "2024-05-06,fs,,cells,64", "2024-05-06,fs,ada,rocks,7")
    assert bytes_by(site, "group") == {"cells": 64, "rocks": 7}
    assert bytes_by(site, "user") == {"ada": 67}


def test_a_fileset_counts_for_its_group_whoever_owns_the_files(site):
    site.load_people("user,group\nada,cells\nbo,rocks\n")
    load_gpfs(site, ("USR", "ada", 1, "cells"), ("USR", "ada", 2, "p7"), ("USR", "bo", 4, "homes"),
              ("FILESET", "cells", 1, ""), ("FILESET", "p7", 2, ""), ("FILESET", "homes", 4, ""))  # fmt: skip
    assert kib_by(site, "group") == {"cells": 1, "unassigned": 6}
    assert kib_by(site, "user", group="cells") == {"ada": 3}
    site_file(site, "storage-groups.csv", "Whose is what\n\nKind;Name;Group;Filesystem\nFileset;P7;Rocks;gpfs\n")
    assert kib_by(site, "group") == {"cells": 1, "rocks": 2, "unassigned": 4}
    assert kib_by(site, "user", group="rocks") == {"ada": 2, "bo": 4}


def test_a_directory_goes_by_the_longest_rule_or_else_by_its_name(site):
    site.load_people("user,group\nada,cells\n")
    report = "1\t/p/cells\n2\t/p/geo/a\n4\t/p/geo/b\n8\t/p/geology\n"
    site.run("import", "storage", site.write(report), "--date=2024-05-06", "--filesystem=p", "--unit=KiB")
    site_file(site, "storage-groups.csv", "kind,name,group\ndirectory,/p/geo/,rocks\ndirectory,/p/geo/b,soil\n")
    assert kib_by(site, "group") == {"cells": 1, "rocks": 2, "soil": 4, "unassigned": 8}
    assert kib_by(site, "day", group="soil") == {"2024-05-06": 4}


def test_a_bad_row_of_the_site_file_is_reported_and_the_rest_holds(site):
    load(site, "2024-05-06,fs,,g1,1", "2024-05-06,fs,,g2,2")
    site_file(site, "storage-groups.csv", "kind,name,group\nqtree,g1,a\ngroup,g2,b\ngroup,g2,c\n")
    assert bytes_by(site, "group") == {"g1": 1, "b": 2}
    problems = ask(site, "status")["problems"]
    assert [(row["file"], row["line"], row["kind"]) for row in problems] == [
        ("storage-groups.csv", line, "bad_row") for line in (2, 4)
    ]
    assert "storage-groups.csv:4: the group g2 belongs to b already" in site.run("storage").stdout
    assert "storage-groups.csv:2" in site.run("doctor", status=1).stdout


def test_a_sum_past_the_largest_number_saturates(site):
    load(site, *(f"2024-05-06,fs,{user},,{2**62 + 1}" for user in ("ada", "bo")))
    assert bytes_by(site, "day") == {"2024-05-06": 2**63 - 1}


@pytest.mark.parametrize("option, status, told", [("--filesystem=hom", 1, "home"), ("--by=partition", 2, "partition")])
def test_a_wrong_option_is_named(site, option, status, told):
    load(site, "2024-05-06,home,ada,,1")
    assert told in site.run("storage", option, status=status).stderr


def group_on(stays, day):
    """The rule, written apart from the query: `stays` are (group, first, last, primary) in the file's order."""
    now = [stay for stay in stays if stay[1] <= day <= stay[2]]
    left = [stay for stay in stays if stay[2] < day]
    if now or left:
        return min(now or left, key=lambda stay: (0 if now else -stay[2], not stay[3]))[0]
    return "unassigned"


@pytest.mark.parametrize("seed", range(4))
def test_random_memberships_charge_each_byte_to_one_group(site, seed):
    chance = random.Random(seed)
    people = {
        f"u{n}": [
            (chance.choice("abc"), *sorted(chance.choices(range(1, 29), k=2)), chance.random() < 0.3)
            for _ in range(chance.randint(1, 4))
        ]
        for n in range(25)
    }
    site.load_people(
        "user,group,from,to,primary\n"
        + "".join(
            f"{user},{group},2024-02-{first:02},2024-02-{last:02},{primary}\n"
            for user, stays in people.items()
            for group, first, last, primary in stays
        )
    )
    held = {(day, user): chance.randrange(10**12) for day in range(1, 30) for user in people if chance.random() < 0.9}
    load(site, *(f"2024-02-{day:02},fs,{user},,{size}" for (day, user), size in held.items()))
    expected = {}
    for (day, user), size in held.items():
        key = f"2024-02-{day:02}", group_on(people[user], day)
        expected[key] = expected.get(key, 0) + size
    rows = ask(site, "storage", by="day,group")["rows"]
    assert {(row["day"], row["group"]): row["bytes"] for row in rows} == expected
