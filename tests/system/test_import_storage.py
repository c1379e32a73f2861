"""What an import of storage replaces and what it keeps, whatever the format."""

import gzip
import json
import random
from datetime import date, datetime, timezone

import pytest

from harness.paths import reference
from harness.stored_storage import DAY

HEADER = "date,filesystem,user,group,bytes,files\n"


def rows(*lines, when=DAY):
    """CSV for the file system `home`, from lines of user, group, bytes and files."""
    return HEADER + "".join(f"{when},home,{line}\n" for line in lines)


def storage_status(site):
    (row,) = [row for row in site.run("status", "--format=json").json["rows"] if row["source"] == "import_storage"]
    return row


def test_every_published_report_imports(storage):
    files = [path for path in reference("storage").rglob("*") if path.suffix in (".txt", ".json")]
    assert len(files) >= 24
    for file in files:
        assert storage.load(file, date=DAY, format="json").json["rows"]
    used = storage.readings("bytes", DAY)
    assert used["/scratch2"] == {"used": 1590005655436 * 1024, "soft": 2178423632448 * 1024,
                                 "available": 565502107932 * 1024}
    assert used["/sbb someuser"]["used"] == 622 * 2**30
    assert storage.readings("files", DAY)["/project/123456 @project:123456"] == {
        "used": 208654, "soft": 2000000, "hard": 2200000}
    assert used["home PZS1003@fileset:foo"] == {"used": 341467872 * 1024, "soft": 2**41, "hard": 2**41}
    assert used["project @group:PZS1003"]["used"] == 2 * 341467872 * 1024
    assert used["scratch @fileset:root"]["used"] == 928235294208 * 1024


def test_a_row_is_a_user_a_group_a_users_part_or_the_whole(storage):
    result = storage.load(
        "date,filesystem,user,group,bytes,files,byte_limit,file_limit,byte_hard_limit,file_hard_limit\n"
        f"{DAY},home,ada,,1.5 TiB,10,2 TB,20,3 TB,30\n"
        f"{DAY},home,bo,lab,5,,0,unlimited\n"
        f"{DAY},home,,lab,7\n"
        f"{DAY},home,,,132 TB,900,300 TB,1000\n", format="json")
    assert storage.readings() == {
        "home ada bytes": {"used": 1649267441664, "soft": 2 * 10**12, "hard": 3 * 10**12},
        "home ada files": {"used": 10, "soft": 20, "hard": 30},
        "home bo@group:lab bytes": {"used": 5},
        "home @group:lab bytes": {"used": 7},
        "home bytes": {"used": 132 * 10**12, "soft": 300 * 10**12},
        "home files": {"used": 900, "soft": 1000},
    }
    assert [(row["view"], row["last_day"], row["bytes"], row["files"]) for row in result.json["rows"]] == [
        ("group", DAY, 7, None), ("user", DAY, 1649267441669, 10), ("whole", DAY, 132 * 10**12, 900)]


def test_a_later_import_replaces_only_its_day_file_system_owner_and_measure(storage):
    storage.load(rows("ada,,1,2", "bo,,3,4"), rows("ada,,5,6", when="2024-05-07"), f"{HEADER}{DAY},work,ada,,7,8\n")
    storage.load(rows("ada,,,9"))
    assert storage.used("bytes", DAY) == {"home ada": 1, "home bo": 3, "work ada": 7}
    assert storage.used("files", DAY) == {"home ada": 9, "home bo": 4, "work ada": 8}
    assert storage.used("files", "2024-05-07") == {"home ada": 6}


def test_a_file_of_limits_keeps_the_usage(storage):
    storage.load(rows("ada,,5,"), f"date,filesystem,user,byte_limit\n{DAY},home,ada,9\n{DAY},home,bo,8\n")
    assert storage.readings("bytes") == {"home ada": {"used": 5, "soft": 9}, "home bo": {"soft": 8}}


@pytest.mark.parametrize("evening", ["ada,,2,", "ada,lab,2,"])
def test_the_last_snapshot_of_a_day_wins_in_any_order(storage, evening):
    files = [rows("ada,,1,", when=f"{DAY} 06:00"), rows(evening, when=f"{DAY} 18:00")]
    for order in (files, files[::-1]):
        storage.clear()
        for file in order:
            storage.load(file)
        assert list(storage.used().values()) == [2]


def test_the_last_snapshot_of_a_day_wins_within_a_file(storage):
    storage.load(rows("ada,,2,", when=f"{DAY} 18:00") + f"{DAY} 06:00,home,ada,,1,\n")
    assert storage.used() == {"home ada": 2}


def test_an_instant_falls_on_the_sites_day(site, storage):
    site.configure(site={"timezone": "America/Sao_Paulo"})
    storage.load(rows("ada,,1,", when="2024-05-07T01:00:00Z"), rows("bo,,1,", when=f"{DAY} 23:30"), rows("cy,,1,"))
    assert storage.days() == [DAY]


def test_a_user_is_never_stored_both_in_all_and_in_parts(storage):
    storage.load(rows("ada,a,1,1", "ada,b,2,2", "bo,a,4,4"))
    assert "ada" in storage.load(rows("ada,,3,")).stderr
    assert storage.used() == {"home ada": 3, "home bo@group:a": 4}
    assert storage.used("files") == {"home ada@group:a": 1, "home ada@group:b": 2, "home bo@group:a": 4}

    assert ":2: line 3 gives all that cy has" in storage.load(rows("cy,a,1,", "cy,,5,"), status=3).stderr
    assert [key for key in storage.used() if "cy" in key] == ["home cy"]


def test_a_user_under_another_group_counts_twice_with_a_warning_until_replaced(storage):
    storage.load(rows("ada,old,1,1", "gone,,2,", ",old,3,"))
    assert "--replace" in storage.load(rows("ada,new,1,")).stderr
    assert len(storage.used()) == 4
    assert storage.load(rows("ada,new,1,"), rows("bo,,5,"), replace=True).stderr == ""
    assert storage.used() == {"home ada@group:new": 1, "home bo": 5, "home @group:old": 3}
    assert storage.used("files") == {"home ada@group:old": 1}


def test_two_rows_that_disagree_are_named(storage):
    message = storage.load(rows("ada,,1,1", "bo,,5,5", "ada,,2,2", "bo,,5,5"), status=3).stderr
    assert message.count("\n") == 1 and ":2: line 4 has other figures" in message
    assert storage.used() == {"home ada": 2, "home bo": 5}


def test_the_daily_sums_stay_exact_through_random_imports(site, storage):
    chance = random.Random(5)
    for _ in range(25):
        lines = {(chance.choice(["ada", "bo", ""]), chance.choice(["a", "b", ""])) for _ in range(4)}
        when = f"2024-05-0{chance.randint(1, 2)}{chance.choice(['', ' 06:00', ' 18:00'])}"
        text = rows(*(f"{user},{group},{chance.randrange(2**62)},{chance.choice(['', 7])}"
                      for user, group in sorted(lines)), when=when)
        assert storage.load(text, status=None, **({"replace": True} if chance.random() < 0.3 else {})).status in (0, 3)
        keys = [key.split() for key in storage.used(day=when[:10])]
        for user in ("ada", "bo"):
            assert not (["home", user] in keys and any(key[-1].startswith(f"{user}@") for key in keys))
    before = storage.readings()
    storage.sql("UPDATE storage_day SET used = 0")
    site.run("db", "rebuild")
    assert storage.readings() == before


@pytest.mark.parametrize("cells, cause", [
    ("ada,,lots,", 'bytes: "lots" is not a size'),
    ("ada,,-5,", '"-5" is not a size'),
    ("ada,,5T,", "write TB or TiB"),
    ("ada,,,1.5", 'files: "1.5" is not a whole number'),
    ("ada,,,", "it has no bytes, files or limit"),
    ("ada,,99999999999999999999,", "2^63"),
    ("a" * 1001 + ",,1,", "limit of 1000 bytes"),
])
def test_a_bad_row_is_named_and_the_rest_is_stored(site, storage, cells, cause):
    path = site.write(rows("bo,,1,", cells))
    message = storage.load(path, status=3).stderr
    assert message.startswith(f"{path}:3: ") and cause in message
    assert storage.used() == {"home bo": 1}


@pytest.mark.parametrize("text, option, value", [
    ("filesystem,bytes\nhome,1\n", "date", DAY),
    (f"date,bytes\n{DAY},1\n", "filesystem", "home"),
    ("date,filesystem,bytes\n06/05/2024,home,1\n", "date-order", "dmy"),
    (f"Dia,Disco,Uso\n{DAY},home,1\n", "columns", "date=Dia,filesystem=Disco,bytes=Uso"),
    (f"Dia,Disco,Uso\n{DAY},home,1\n", "columns", "date,filesystem,bytes"),
    (f"date,filesystem,used\n{DAY},home,1\n", "columns", "bytes=used"),
])
def test_what_a_file_does_not_say_is_asked_for(storage, text, option, value):
    assert f"--{option}" in storage.refusal(text)
    storage.load(text, **{option: value})
    assert (storage.used(), storage.days()) == ({"home": 1}, [DAY])


def test_a_files_own_dates_and_names_are_kept(storage):
    message = storage.load(rows("ada,,1,") + ",,bo,,2,\n", date="2024-01-01", filesystem="work").stderr
    assert storage.used() == {f"home ada {DAY}": 1, "work bo 2024-01-01": 2}
    assert "--date is only for" in message and "--filesystem is only for" in message


def test_a_unit_scales_the_sizes_that_have_none(storage):
    storage.load(rows("ada,,1.5,7", "bo,,2 GB,"), unit="TB")
    assert storage.used() == {"home ada": 15 * 10**11, "home bo": 2 * 10**9}
    assert storage.used("files") == {"home ada": 7}


def test_today_from_a_gzipped_pipe(site, storage):
    before = datetime.now(timezone.utc).date()
    site.run("import", "storage", "-", "--date=today", "--filesystem=home", stdin=gzip.compress(b"bytes\n1\n"))
    assert before <= date.fromisoformat(*storage.days()) <= datetime.now(timezone.utc).date()


@pytest.mark.parametrize("option", ["date=soon", "unit=T", "unit=0", "owners=cats", "filesystem=", "columns=x=y"])
def test_a_wrong_option_is_wrong_usage(site, option):
    message = site.run("import", "storage", site.write(rows("ada,,1,")), f"--{option}", status=2).stderr
    assert f"--{option.split('=')[0]}" in message


def test_each_file_stands_or_falls_alone_and_status_tells(site, storage):
    cut = gzip.compress(rows(*(f"u{number},,1," for number in range(20000))).encode())[:-20]
    message = storage.load(rows("ada,,1,"), cut, "", HEADER, "hello\n", site.folder / "absent", rows("bo,,2,"),
                           status=3).stderr
    assert message.count("quipu: ") == 5
    assert storage.used() == {"home ada": 1, "home bo": 2}
    assert "absent" in storage_status(site)["error"]
    storage.load(rows("ada,,1,"))
    assert storage_status(site)["state"] == "ok"


def test_a_failure_of_the_database_undoes_every_file(storage):
    storage.load(rows("ada,,1,"))
    storage.sql("ALTER TABLE storage_reading ADD CHECK (used <> 13)")
    storage.refusal(rows("ada,,2,"), rows("bo,,13,"))


def test_names_reach_the_terminal_as_text_and_the_tables_as_they_are(storage):
    name = "\x1b[2J'); DROP TABLE label; --"
    result = storage.load(f"{HEADER}{DAY},{name},=1+1,,1,\n{DAY},home,,,{name},\n", status=3)
    assert "\x1b" not in result.stdout + result.stderr and "\\x1b[2J" in result.stdout
    assert storage.used() == {f"{name} =1+1": 1}


def test_a_mistaken_name_can_be_forgotten(site, storage):
    storage.load(rows("ada,,1,"), rows("bo,,2,", when="2024-06-01"), f"{HEADER}{DAY},work,ada,,7,\n")
    assert "removed: 1" in site.run("db", "forget", "--filesystem=home", "--period=2024-05").stdout
    assert storage.used() == {"home bo 2024-06-01": 2, f"work ada {DAY}": 7}
    site.run("db", "forget", "--filesystem=home")
    assert (storage.used(), storage.sql("SELECT count(*) FROM storage_owner")) == ({"work ada": 7}, "1")
    assert '"home" has no reading' in site.run("db", "forget", "--filesystem=home", status=1).stderr
    site.run("db", "forget", "--filesystem=work", "--cluster=main", status=2)


def xdmod(**changes):
    return {"resource": "nfs", "mountpoint": "/home", "user": "ada", "pi": "lab", "dt": f"{DAY}T12:00:00Z",
            "file_count": 3, "logical_usage": 100, "physical_usage": 200, "soft_threshold": 500,
            "hard_threshold": 2**64 - 1, **changes}


def test_xdmod_gives_a_users_part_of_a_group(storage):
    entries = [xdmod(), xdmod(pi="other", logical_usage=7, soft_threshold=0), xdmod(user=None), 5,
               xdmod(user="bo", logical_usage=2**64 - 1), xdmod(user="cy", resource="tape")]
    message = storage.load("[" + ",\n".join(map(json.dumps, entries)) + "]", status=3).stderr
    assert [line.split(":")[1] for line in message.splitlines()] == ["3", "4", "5", "6"]
    assert storage.readings("bytes") == {"/home ada@group:lab": {"used": 100, "soft": 500},
                                         "/home ada@group:other": {"used": 7}}
    assert "cut short" in storage.refusal(json.dumps([xdmod(user="dee"), xdmod()])[:-30])


def ondemand(*quotas, **rest):
    return json.dumps({"quotas": quotas, "version": 1, "timestamp": 1714996800.5, **rest})


def quota(user, path, **changes):
    return {"user": user, "path": path, "total_block_usage": 100, "block_limit": 200, "total_file_usage": 107,
            "file_limit": 100, **changes}


def test_ondemand_gives_a_filesets_totals_once(storage):
    text = ondemand(quota(5001, "/home", block_limit="unlimited", timestamp="1714953600"),
                    quota("ada", "/fs/lab", type="fileset", block_usage=60, file_usage=7),
                    quota("bo", "/fs/lab", type="fileset", block_usage=40), quota("", "/fs/empty", type="fileset"))
    storage.load(text)
    assert storage.days() == [DAY]
    assert storage.readings("bytes")["/home 5001"] == {"used": 102400}
    storage.clear()
    assert "leaves out /home" in storage.load(text, filesystem="/fs").stderr
    assert storage.readings("bytes") == {
        "/fs @fileset:/fs/lab": {"used": 102400, "soft": 204800},
        "/fs @fileset:/fs/empty": {"used": 102400, "soft": 204800},
        "/fs ada@fileset:/fs/lab": {"used": 61440},
        "/fs bo@fileset:/fs/lab": {"used": 40960},
    }
    assert storage.readings("files")["/fs @fileset:/fs/lab"] == {"used": 107, "soft": 100}


def test_ondemand_paths_that_are_home_folders(storage):
    text = ondemand(quota("ada", "/home/ada"), quota("bo", "/home/bo"))
    assert "add --filesystem" in storage.load(text).stderr
    storage.clear()
    storage.load(text, filesystem="/home")
    assert storage.used() == {"/home ada": 102400, "/home bo": 102400}


def test_other_json_is_refused(storage):
    assert "version 1" in storage.refusal(ondemand(quota("ada", "/home"), version=2))
    assert "--date" in storage.refusal(ondemand(quota("ada", "/home"), timestamp=None))
    assert 'no "quotas"' in storage.refusal('{"jobs": []}')
