"""df, lfs df and du. The real df and du are run where their output allows a check."""

import os
import subprocess

import pytest

from harness.stored_storage import DAY, GIB, KIB, MIB

DF = "Filesystem 1K-blocks Used Available Use% Mounted on\n"


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, env={**os.environ, "LC_ALL": "C"}).stdout


def test_case_33_a_long_device_name_wraps_the_df_row(storage):
    storage.load(DF + "/dev/mapper/vg_long-lv_home\n   1000 400 550 43% /home\n", date=DAY)
    assert storage.readings() == {"/home bytes": {"used": 409600, "soft": 1024000, "available": 563200}}


@pytest.mark.parametrize("options, slack", [
    ("-k", KIB), ("-P", KIB), ("-T --total", KIB), ("-B1", 0), ("-B512", 512), ("-BM", MIB), ("-BMB", 10**6),
    ("--output", KIB), ("--output=target,size,used", KIB),
])
def test_the_real_df_in_each_unit(site, storage, options, slack):
    disk = os.statvfs(site.folder)
    storage.load(output("df", *options.split(), site.folder), date=DAY, filesystem="disk")
    assert 0 <= storage.readings("bytes")["disk"]["soft"] - disk.f_blocks * disk.f_frsize <= slack


def test_df_with_spaces_dashes_and_file_systems_in_memory(storage):
    message = storage.load(
        DF + "//nas/lab share 2 1000 400 600 40% /mnt/lab 2 data\ntmpfs 8 0 8 0% /run/user/5\nproc 0 0 0 - /proc\n"
        "Filesystem Type Inodes IUsed IFree IUse% Mounted on\nnas:/a\n nfs4 90 30 60 34% /a\n"
        "/dev/b btrfs 0 0 0 - /b\n", date=DAY).stderr
    assert "/run/user/5" in message
    assert storage.readings() == {
        "/mnt/lab 2 data bytes": {"used": 400 * KIB, "soft": 1000 * KIB, "available": 600 * KIB},
        "/a files": {"used": 30, "soft": 90, "available": 60},
    }


@pytest.mark.parametrize("unit, used", [("KiB", 3 * GIB // 2), ("kB", 15 * 10**8)])
def test_df_for_people_does_not_say_its_base(storage, unit, used):
    text = "Filesystem Size Used Avail Use% Mounted on\n/dev/a 2.0G 1,5G 0 100% /a\n"
    assert "--unit" in storage.refusal(text, date=DAY)
    storage.load(text, date=DAY, unit=unit)
    assert storage.used() == {"/a": used}


def lfs_df(headings, summary, target="lus-OST0001_UUID 50 20 30 40% /lus[OST:1]"):
    return (f"UUID {headings} Mounted on\nlus-MDT0000_UUID 9 1 8 12% /lus[MDT:0]\n{target}\n\n"
            + (f"filesystem_summary: {summary} 40% /lus\n\n" if summary else ""))


BLOCKS, INODES = "1K-blocks Used Available Use%", "Inodes IUsed IFree IUse%"


def test_lfs_df_for_inodes_does_not_erase_the_bytes(storage):
    storage.load(lfs_df(BLOCKS, "100 40 55"), date=DAY)
    storage.load(lfs_df(INODES, "9 1 8"), date=DAY)
    assert storage.readings() == {"/lus bytes": {"used": 40 * KIB, "soft": 100 * KIB, "available": 55 * KIB},
                                  "/lus files": {"used": 1, "soft": 9, "available": 8}}


def test_lfs_df_without_a_target_is_incomplete(storage):
    storage.load(lfs_df(BLOCKS, "100 40 55", "OST0001 : inactive device") + lfs_df(INODES, "9 1 8"), date=DAY)
    assert {key: "incomplete" in row for key, row in storage.readings().items()} == {
        "/lus bytes": True, "/lus files": False}


def test_lfs_df_without_its_summary_is_not_added_up(storage):
    assert ":1: this table has no filesystem_summary" in storage.refusal(lfs_df(BLOCKS, None), date=DAY)


@pytest.fixture
def tree(site):
    for name, size in {"a/file": 10000, "a/deep/file": 50000, "b c/file": 300000, "loose": 7000}.items():
        path = site.folder / "tree" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"x" * size)
    return site.folder / "tree"


@pytest.mark.parametrize("options, unit, slack", [
    ("-B1", "B", 0), ("-kc", "KiB", KIB), ("-B512 -d1 --time", "512B", 512), ("-h", "KiB", KIB), ("--si", "kB", 1000),
])
def test_the_real_du_counts_no_directory_twice(storage, tree, options, unit, slack):
    text = output("du", *options.split(), f"{tree}/")
    assert "--unit" in storage.refusal(text, date=DAY, filesystem="fs")
    storage.load(text, date=DAY, filesystem="fs", unit=unit)
    sizes = {f"fs @directory:{tree / name}": 512 * sum(path.stat().st_blocks for path in (tree / name).rglob("*"))
             + 512 * (tree / name).stat().st_blocks for name in ("a", "b c")}
    assert storage.used() == pytest.approx(sizes, abs=slack)


def test_du_of_inodes_and_of_home_folders(storage, tree):
    storage.load(output("du", "--inodes", "-s", tree / "a", tree / "b c"), date=DAY, filesystem="fs", unit="files",
                 owners="users")
    assert storage.readings() == {"fs a files": {"used": 4}, "fs b c files": {"used": 2}}


def test_du_without_the_subdirectories_is_refused(storage, tree):
    assert "-S" in storage.refusal(output("du", "-S", tree), date=DAY, filesystem="fs", unit="KiB")


def test_directories_of_separate_imports_do_not_overlap(storage):
    def load(text):
        storage.load(text, date=DAY, filesystem="fs", unit="B")
        return {key.split(":")[1]: used for key, used in storage.used().items()}

    assert load("9\t/p/a\n5\t/p/ab\n3\tfiles\n") == {"/p/a": 9, "/p/ab": 5, "files": 3}
    assert load("4\t/p/a/x\n2\t/p/a/y\n") == {"/p/a/x": 4, "/p/a/y": 2, "/p/ab": 5, "files": 3}
    assert load("20\t/p\n") == {"/p": 20, "files": 3}
    assert load("30\t/\n") == {"/": 30, "files": 3}
