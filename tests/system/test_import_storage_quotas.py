"""The reports of the quota tools: Lustre's, GPFS's, BeeGFS's and repquota."""

import pytest

from harness.paths import CHECKOUT
from harness.stored_storage import DAY, GIB, KIB, MIB, TIB

REPQUOTA = CHECKOUT / "tests/data/storage"

LFS_HEADER = "     Filesystem  kbytes   quota   limit   grace   files   quota   limit   grace\n"
ADA = "Disk quotas for usr ada (uid 5001):\n" + LFS_HEADER


def test_case_31_a_notice_after_the_lfs_quota_row_is_no_row(storage):
    storage.load(ADA + "/lus 2048 0 0 - 7 0 0 -\nuid 5001 is using default file quota setting\n", date=DAY)
    assert storage.readings() == {"/lus ada bytes": {"used": 2097152}, "/lus ada files": {"used": 7}}


def test_case_32_a_long_path_wraps_the_lfs_quota_row(storage):
    storage.load(ADA + "/lus/projects/aurora\n   1.5T* 1T 2T 6d23h 900 0 0 -\n", date=f"{DAY}T01:00", filesystem="lus")
    assert storage.readings() == {
        "lus ada bytes": {"used": 1649267441664, "soft": TIB, "hard": 2 * TIB, "grace": "2024-05-13T00:00:00"},
        "lus ada files": {"used": 900},
    }


@pytest.mark.parametrize("row, space, files", [
    ("/lus [123] [0] [0] - [0] 5 0 -", {"used": 123 * KIB, "incomplete": True}, {"soft": 5, "incomplete": True}),
    ("/lus 9* 8 0 none 3* 5 0 1w", {"used": 9 * KIB, "soft": 8 * KIB, "grace": "-infinity"}, {"used": 3, "soft": 5}),
    ("/lus 0k 0k 1P - 6 5 0 1w1d2h3m4s", {"used": 0, "hard": 1024 * TIB},
     {"used": 6, "soft": 5, "grace": "2024-05-14T02:03:04"}),
    ("/lus 0 0 0 - 6* 5 0 expired", {"used": 0}, {"used": 6, "soft": 5, "grace": "-infinity"}),
    ("/lus 0 0 0 - 6* 5 0 465399370w", {"used": 0}, {"used": 6, "soft": 5}),
])
def test_lustres_marks_and_graces(storage, row, space, files):
    storage.load(f'{ADA}{row}\nSome errors happened when getting quota info. The data in "[]" is inaccurate.\n',
                 date=DAY)
    assert storage.readings() == {"/lus ada bytes": space, "/lus ada files": files}


def test_a_server_that_gave_nothing_does_not_erase_the_day(storage):
    storage.load(ADA + "/lus 5 0 0 - 1 0 0 -\n", ADA + "/lus [0] 0 0 - 2 0 0 -\n", date=DAY)
    assert storage.readings() == {"/lus ada bytes": {"used": 5 * KIB}, "/lus ada files": {"used": 2}}


def test_lfs_quota_for_one_owner_after_another(storage):
    storage.load(
        "$ lfs quota -v -u ada /lus\n" + ADA + "/lus 30 0 0 - 7 0 0 -\n"
        "lus-MDT0000_UUID\n  10 - 0 - 7 - 0 -\nlus-OST0000 20 - 0 - - - - -\n"
        "Total allocated inode limit: 0, total allocated block limit: 0\n"
        "Disk default usr quota:\n Filesystem bquota blimit bgrace iquota ilimit igrace\n/lus 1 2 604800 3 4 604800\n"
        f"Disk quotas for grp domain users (gid 100):\n{LFS_HEADER}/lus 40 0 0 - 8 0 0 -\n"
        f"Disk quotas for prj 17 (pid 17):\n{LFS_HEADER}/lus/a 50 0 0 - 9 0 0 -\n"
        f"Disk quotas for prj 18 (pid 18):\n{LFS_HEADER}/lus/b 60 0 0 - 9 0 0 -\n", date=DAY, filesystem="scratch")
    assert storage.used() == {"scratch ada": 30 * KIB, "scratch @group:domain users": 40 * KIB,
                              "scratch @project:17": 50 * KIB, "scratch @project:18": 60 * KIB}


@pytest.mark.parametrize("text", [
    "Disk grp quotas\n Filesystem quota_id kbytes bquota blimit bgrace files iquota ilimit igrace\n"
    " /lus lab 5 6 0 - 2 0 0 -\n /lus 77 1 0 0 - 2 0 0 -\n",
    "Disk grp quotas\n Filesystem,  quota_id,  kbytes,  bquota,\n /lus,lab,  5,  6,\n /lus,  77,  1,  0,\n",
    "Filesystem /lus, Disk grp quotas\n quota_id kbytes quota limit grace files quota limit grace\n"
    " lab 5 6 0 - 2 0 0 -\n 77 1 0 0 - 2 0 0 -\n",
])
def test_lfs_quota_for_all_owners(storage, text):
    storage.load(text, date=DAY, filesystem="/lus")
    assert storage.readings("bytes") == {"/lus @group:lab": {"used": 5 * KIB, "soft": 6 * KIB},
                                         "/lus @group:77": {"used": KIB}}


@pytest.mark.parametrize("text", ["  /lus 2048 0 0 - 7 0 0 -\n", "/lus\n  2M 0k 0k - 7 0 0 -\n"])
def test_a_quiet_lfs_quota_needs_its_owner(storage, text):
    assert "--owners" in storage.refusal(text, date=DAY)
    assert "--name" in storage.refusal(text, date=DAY, owners="users")
    storage.load(text, date=DAY, owners="users", name="ada")
    assert storage.used() == {"/lus ada": 2 * MIB}


def test_lfs_quota_on_several_file_systems(storage):
    text = f"Disk quotas for grp lab (gid 7):\n{LFS_HEADER}/a 1 0 0 - 1 0 0 -\n/b 2 0 0 - 1 0 0 -\n"
    assert "/a, /b" in storage.refusal(text, date=DAY, filesystem="scratch")
    storage.load(text, date=DAY, filesystem="/a")
    assert storage.used() == {"/a @group:lab": KIB}


def test_a_pools_share_is_not_taken_for_the_total(storage):
    assert "--pool" in storage.refusal(ADA + "Quotas for pool: flash\n/lus 1 0 0 - 0 0 0 -\n", date=DAY)


MM_HEADER = ("mmrepquota::HEADER:version:reserved:reserved:filesystemName:quotaType:id:name:blockUsage:blockQuota:"
             "blockLimit:blockInDoubt:blockGrace:filesUsage:filesQuota:filesLimit:filesInDoubt:filesGrace:remarks:"
             "quota:defQuota:fid:filesetname:\n")


def mm_row(kind, name, blocks, fileset="", files="1:0:0:0:none"):
    return f"mmrepquota::0:1:::fs1:{kind}:42:{name}:{blocks}:{files}:e:on:off:1:{fileset}:\n"


def test_case_35_gpfs_lists_a_user_once_for_each_fileset(storage):
    text = MM_HEADER + mm_row("USR", "ada", "100:0:0:999:none", "a") + mm_row("USR", "ada", "50:0:0:0:none", "b")
    (summary,) = storage.load(text, date=DAY, format="json").json["rows"]
    assert storage.used() == {"fs1 ada@fileset:a": 102400, "fs1 ada@fileset:b": 51200}
    assert summary["bytes"] == 153600


def test_gpfs_fields(storage):
    rows = [mm_row("GRP", "lab", "30:20:40:0:2 days", "a"), mm_row("GRP", "lab", "1:5:0:0:none", "b"),
            mm_row("FILESET", "a%3Ab", "9:8:0:0:none"), mm_row("USR", "-", "-32:0:0:0:none"),
            mm_row("USR", "bo", "9:8:0:0:expired"), mm_row("USR", "cut", "1:0:0:0:none", "fileset")[:-11] + "\n"]
    message = storage.load("*** Report for USR GRP FILESET quotas on fs1\n" + MM_HEADER + "".join(rows), date=DAY,
                           status=3).stderr
    assert ":8: it has 24 fields" in message
    assert storage.readings("bytes") == {
        "fs1 @group:lab": {"used": 31 * KIB, "soft": 25 * KIB, "grace": "2024-05-08T00:00:00"},
        "fs1 @fileset:a:b": {"used": 9 * KIB, "soft": 8 * KIB},
        "fs1 42": {"incomplete": True},
        "fs1 bo": {"used": 9 * KIB, "soft": 8 * KIB, "grace": "-infinity"},
    }


def mm_text(first, unit, *rows):
    return (f"            Block Limits               |     File Limits\n{first} type {unit} quota limit in_doubt grace"
            " | files quota limit in_doubt grace Remarks\n" + "".join(f"{row}\n" for row in rows))


def test_mmrepquota_for_people(storage):
    storage.load("*** Report for USR quotas on fs1\n"
                 + mm_text("Name fileset", "GB", "ada a USR 3 2 4 1 7 days | 5 4 0 0 2 hours e"), date=DAY)
    assert storage.readings() == {
        "fs1 ada@fileset:a bytes": {"used": 3 * GIB, "soft": 2 * GIB, "hard": 4 * GIB, "grace": "2024-05-13T00:00:00"},
        "fs1 ada@fileset:a files": {"used": 5, "soft": 4, "grace": "2024-05-06T02:00:00"},
    }


def test_mmlsquota_for_people_needs_the_owner_unless_it_has_a_title(storage):
    text = mm_text("Filesystem Fileset", "blocks", "fs1 a USR 1.5T 2T 0 1G none | 5 0 0 0 none c.example",
                   "fs1 b USR no limits", "fs2 USR 160K 0 0 0 none | 1 0 0 0 none")
    assert "--name" in storage.refusal(text, date=DAY)
    assert "no limits" in storage.load(text, date=DAY, name="ada").stderr
    storage.load("Disk quotas for group lab (gid 7):\n"
                 + mm_text("Filesystem", "KB", "fs1 GRP 3 0 0 0 none | 1 0 0 0 none"), date=DAY)
    assert storage.used() == {"fs1 ada@fileset:a": 3 * TIB // 2, "fs2 ada": 160 * KIB, "fs1 @group:lab": 3 * KIB}


BEEGFS_TABLE = """\
      user/group     ||           size          ||    chunk files
     name     |  id  ||    used    |    hard    ||  used   |  hard
--------------|------||------------|------------||---------|---------
"""
POOL = "\nQuota information for storage pool {} (ID: {}):\n\n".format


@pytest.mark.parametrize("text", [
    POOL("Default", 1) + BEEGFS_TABLE + "   ada|  5001||    1.50 GiB|    2.00 GiB||      10+|unlimited\n"
    "      |  5002||      0 Byte|   unlimited||        -|      100\n"
    + POOL("fast", 2) + BEEGFS_TABLE + "   ada|  5001||  512.00 MiB|    1.00 GiB||        2|       50\n",
    POOL("Default", 1) + f"name,id,size,hard,files,hard\nada,5001,{3 * GIB // 2},{2 * GIB},10+,unlimited\n"
    ",5002,0,unlimited,-,100\n" + POOL("fast", 2) + f"name,id,size,hard,files,hard\nada,5001,{GIB // 2},{GIB},2,50\n",
])
def test_beegfs_7_adds_up_its_pools(storage, text):
    assert "--owners" in storage.refusal(text, date=DAY, filesystem="bee")
    assert "chunk files" in storage.load(text, date=DAY, filesystem="bee", owners="users").stderr
    assert storage.readings() == {
        "bee ada bytes": {"used": 2 * GIB, "hard": 3 * GIB},
        "bee ada files": {"used": 12, "incomplete": True},
        "bee 5002 bytes": {"used": 0},
        "bee 5002 files": {"hard": 100},
    }


def test_beegfs_8(storage):
    storage.load("NAME ID TYPE POOL SPACE INODE\n"
                 "ada 5001 user default 1.50GiB/2.00GiB 1.20k/∞\n"
                 "domain users 100 group default 1024/9223372036854775807 ?/1.00M\n\n"
                 "INFO: Quota usage information is fetched every 30s from the server nodes.\n",
                 date=DAY, filesystem="bee")
    assert storage.readings() == {
        "bee ada bytes": {"used": 3 * GIB // 2, "hard": 2 * GIB},
        "bee ada files": {"used": 1200},
        "bee @group:domain users bytes": {"used": 1024},
        "bee @group:domain users files": {"hard": 10**6},
    }


@pytest.mark.parametrize("name", ["repquota.txt", "repquota-s.txt", "repquota-p.txt", "repquota.csv", "repquota.xml"])
def test_each_form_of_a_real_repquota_says_the_same(storage, name):
    storage.load(REPQUOTA / name, date="2026-12-26T09:04:11Z", filesystem="home")
    readings = storage.readings()
    assert readings["home daemon bytes"] == {"used": 31 * KIB, "soft": 20 * KIB, "hard": 40 * KIB,
                                             "grace": "2027-01-01T09:04:11"}
    assert readings["home daemon files"] == {"used": 4, "soft": 3, "hard": 2000000, "grace": "2026-12-26T10:04:11"}
    assert storage.used() == {f"home {kind}{owner}": kib * KIB for kind in ("", "@group:")
                              for owner, kib in {"root": 13, "daemon": 31, "#4321": 4883}.items()}


REPQUOTA_HEADER = "*** Report for {} quotas on device {}\nUser used soft hard grace used soft hard grace\n".format


def test_case_34_repquotas_grace_column_comes_and_goes(storage):
    storage.load(REPQUOTA_HEADER("user", "/dev/sda") + "ada -- 10 20 30   5 0 0\nbo +- 25 20 30 6days 7 0 0\n"
                 "cy -- 20 20 30 47:59 8 0 0\ndee -+ 1 0 0 9 8 0 none\nvery-long-name--    2 0 0 - 3 0 0 -\n", date=DAY)
    assert storage.used("files") == {"/dev/sda ada": 5, "/dev/sda bo": 7, "/dev/sda cy": 8, "/dev/sda dee": 9,
                                     "/dev/sda very-long-name": 3}
    assert storage.used()["/dev/sda bo"] == 25600
    assert {key: row["grace"] for key, row in storage.readings().items() if "grace" in row} == {
        "/dev/sda bo bytes": "2024-05-12T00:00:00", "/dev/sda cy bytes": "2024-05-07T23:59:00",
        "/dev/sda dee files": "-infinity"}


def test_of_several_file_systems_the_option_picks_one(storage):
    text = "".join(REPQUOTA_HEADER("project", device) + "#7 -- 1 0 0 1 0 0\n" for device in ("/dev/a", "/dev/b"))
    assert "/dev/a, /dev/b" in storage.refusal(text, date=DAY, filesystem="home")
    storage.load(text, date=DAY, filesystem="/dev/b")
    assert storage.used() == {"/dev/b @project:#7": KIB}


def test_repquotas_csv_for_several_devices_is_refused(storage):
    assert "several reports" in storage.refusal((REPQUOTA / "repquota.csv").read_text() * 2, date=DAY, filesystem="x")


@pytest.mark.parametrize("text", [
    ADA + "/lus 1 0 0 - 1 0 0 -\n/other 1 0 0 - 1",
    REPQUOTA_HEADER("user", "/lus") + "ada -- 1 0 0 1 0 0\nbo -- 1 0 0 6days 1 0",
    "*** Report for USR quotas on /lus\n" + mm_text("Name", "KB", "ada USR 1 0 0 0 none | 1 0 0 0 none") + "bo USR 1 0",
])
def test_a_row_that_is_cut_short_is_named(storage, text):
    message = storage.load(text, date=DAY, status=3).stderr
    assert f":{text.count(chr(10)) + 1}: it " in message and "cut short" in message
    assert storage.used() == {"/lus ada": KIB}


@pytest.mark.parametrize("row, rest", [
    ("bo -- 1 0 0 1 0 0", REPQUOTA_HEADER("user", "/lus") + "ada -- 1 0 0 1 0 0\n"),
    ("bo 1 0 0 - 1 0 0 -", ADA + "/lus 1 0 0 - 1 0 0 -\n"),
    ("bo,1,1,0,1,0", "name,id,size,hard,files,hard\nada,1,1024,0,1,0\n"),
    (mm_row("USR", "bo", "1:0:0:0:none").strip(), MM_HEADER + mm_row("USR", "ada", "1:0:0:0:none")),
    ("n/a\t/home/bo", "1\t/home/ada\n"),
])
def test_a_row_above_the_header_is_named_but_a_title_is_not(storage, row, rest):
    message = storage.load(f"Mon May 6 04:00:00 UTC 2024\n{row}\n{rest}", date=DAY, filesystem="fs", owners="users",
                           unit="KiB", status=3).stderr
    assert ":2: " in message and ":1: " not in message
    assert storage.used() == {"fs ada": KIB}


def test_xml_that_is_cut_short_is_refused(storage):
    assert "invalid XML" in storage.refusal((REPQUOTA / "repquota.xml").read_text()[:-60], date=DAY)
