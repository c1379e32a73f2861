"""quipu scan, held against du, find and df."""

import contextlib
import csv
import io
import json
import os
import pty
import random
import subprocess
import tempfile
import threading
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from harness import trees
from harness.process import PATIENCE, environment
from harness.site import Site
from harness.trees import du, holdings, mounted, write

HEADER = "date,filesystem,user,group,bytes,files,byte_limit,file_limit"
TMPFS = ("-t", "tmpfs", "tmpfs")

needs_root = pytest.mark.skipif(os.getuid() != 0, reason="only root can give files away")
needs_mounts = pytest.mark.skipif(not trees.may_mount(), reason="this account may not mount here")


@dataclass
class Report:
    users: dict
    groups: dict
    total: tuple
    whole: dict
    stderr: str


def read_report(result):
    assert result.stdout.startswith(HEADER + "\n")
    *rows, whole = csv.DictReader(io.StringIO(result.stdout))
    assert not whole["user"] and not whole["group"]
    assert all(bool(row["user"]) != bool(row["group"]) and not row["byte_limit"] + row["file_limit"] for row in rows)
    assert {(row["date"], row["filesystem"]) for row in rows} == {(whole["date"], whole["filesystem"])}

    def amount(row):
        return int(row["bytes"]), int(row["files"])

    users, groups = ({row[key]: amount(row) for row in rows if row[key]} for key in ("user", "group"))
    assert len(users) + len(groups) == len(rows)
    return Report(users, groups, amount(whole), whole, result.stderr)


@pytest.fixture
def host(scratch, binary):
    """A machine with settings, and no database."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    folder.chmod(0o755)
    yield Site(binary, folder, None, None)
    # shutil cannot remove what is deeper than Python's stack.
    subprocess.run(["chmod", "-R", "u+rwX", folder], check=True)
    subprocess.run(["rm", "-rf", "--one-file-system", folder], check=True)


@pytest.fixture
def tree(host):
    (host.folder / "tree").mkdir()
    return host.folder / "tree"


@pytest.fixture
def scan(host):
    def scanned(path, *arguments, under=(), **how):
        return read_report(host.execute([*under, *host.command("scan", path, "--filesystem=home", *arguments)], **how))

    return scanned


def with_accounts(folder, users, groups):
    """Words that run a command on a machine with these names, each given with its id."""
    (folder / "passwd").write_text("".join(f"{name}:x:{uid}:0::/:/bin/sh\n" for name, uid in users))
    (folder / "group").write_text("".join(f"{name}:x:{gid}:\n" for name, gid in groups))
    return ["env", "LD_PRELOAD=libnss_wrapper.so", "NSS_WRAPPER_DISABLE_DEEPBIND=1",
            f"NSS_WRAPPER_PASSWD={folder}/passwd", f"NSS_WRAPPER_GROUP={folder}/group",
            "ASAN_OPTIONS=verify_asan_link_order=0"]  # fmt: skip


@pytest.mark.parametrize("seed", range(12))
def test_a_random_tree_adds_up_as_for_du_and_find(scan, tree, seed):
    chance = random.Random(seed)
    folders = trees.grow(tree, chance, 200)[1:]
    closed = chance.sample(folders, 3)
    for folder in sorted(closed, reverse=True):
        folder.chmod(chance.choice([0o000, 0o111, 0o444]))
    with contextlib.ExitStack() as mounts:
        if trees.may_mount():
            trees.grow(mounts.enter_context(mounted(chance.choice(folders), *TMPFS)), chance, 20)
        for user in (None, "nobody"):
            for threads in (1, chance.randrange(2, 8), 40):
                report = scan(tree, f"--threads={threads}", user=user, status=None)
                assert report.total == du(tree, user)
                assert (report.users, report.groups) == holdings(tree, user)


def test_a_sparse_file_counts_its_blocks_and_a_linked_one_counts_once(scan, tree):
    empty = scan(tree).total[0]
    sparse = write(tree / "sparse", at=1 << 34)
    os.link(sparse, tree / "again")
    assert scan(tree).total == (empty + 512 * sparse.stat().st_blocks, 2)


def test_only_the_symlink_that_was_named_is_followed(scan, host, tree):
    write(tree / "data", 50_000)
    (tree / "out").symlink_to("/usr")
    (host.folder / "home").symlink_to("tree")
    assert scan("home").total == du(tree) == (du(tree)[0], 3)


def test_the_last_rows_limits_are_what_df_gives(scan, tree):
    sizes = subprocess.run(["df", "-B1", "--output=size,itotal", tree], capture_output=True, text=True).stdout
    whole = scan(tree).whole
    assert [whole["byte_limit"], whole["file_limit"] or "0"] == sizes.split()[-2:]


@needs_mounts
@pytest.mark.parametrize("options, limits", [("size=8m,nr_inodes=500", ("8388608", "500")),
                                             ("size=0,nr_inodes=0", ("", ""))])  # fmt: skip
def test_a_capacity_that_the_file_system_does_not_state_is_left_empty(scan, tree, options, limits):
    with mounted(tree, "-o", options, *TMPFS):
        whole = scan(tree).whole
    assert (whole["byte_limit"], whole["file_limit"]) == limits


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_date_is_today_in_the_sites_zone(scan, host, tree, zone):
    """These two are 25 hours apart, so they never have the same date."""
    host.configure(site={"timezone": zone})
    before, date, after = datetime.now(ZoneInfo(zone)), scan(tree).whole["date"], datetime.now(ZoneInfo(zone))
    assert date in (f"{before:%F}", f"{after:%F}")


def test_it_needs_neither_settings_nor_a_database(scan, host, tree):
    assert read_report(host.execute([host.binary, "scan", tree, "--filesystem=home"], user="nobody")).total == du(tree)
    assert scan(tree).stderr == "" and not (host.folder / "data").exists()


@pytest.mark.parametrize("threads, descriptors", [(1, 1024), (16, 1024), (16, 12), (16, 6)])
def test_depth_is_bound_by_neither_path_length_nor_descriptors(scan, tree, threads, descriptors):
    trees.dig(tree, 1500, "d" * 100)
    report = scan(tree, f"--threads={threads}", under=["prlimit", f"--nofile={descriptors}"])
    assert report.total == du(tree) == (du(tree)[0], 6001)


def test_too_few_descriptors_for_one_thread_are_refused(host, tree):
    result = host.execute(["prlimit", "--nofile=5", *host.command("scan", tree, "--filesystem=home")], status=1)
    assert "ulimit -n" in result.stderr and not result.stdout


def test_a_flat_directory_is_shared_out_with_no_entry_lost_or_repeated(scan, tree):
    trees.fill(tree, 20_000)
    for number in range(0, 20_000, 4):
        os.link(tree / f"file-{number}", tree / f"link-{number}")
    assert scan(tree).total == du(tree) == (du(tree)[0], 20_001)


@needs_mounts
def test_mounts_count_as_for_du(scan, tree):
    for name in ("a/b/loop", "a/top", "twin", "other", "data"):
        (tree / name).mkdir(parents=True)
    os.link(write(tree / "data/linked", 9000), tree / "link")
    write(tree / "data/single", 30_000)
    with (
        mounted(tree / "a/b/loop", "--bind", tree / "a"),
        mounted(tree / "a/top", "--bind", tree),
        mounted(tree / "twin", "--bind", tree / "data"),
        mounted(tree / "other", *TMPFS) as other,
        mounted(write(tree / "file"), "--bind", write(other / "big", 100_000)),
    ):
        report = scan(tree, "--progress")
        # The top, a, b and the linked file; and data with its single file, twice.
        assert report.total == du(tree) == (du(tree)[0], 8)
    assert "another file system: 2 paths" in report.stderr


@needs_root
def test_what_vanishes_moves_or_turns_into_a_symlink_is_no_error_and_leads_nowhere_else(scan, host, tree):
    stranger, outside = trees.NAMELESS_IDS[0], host.folder / "outside"
    for name in ("before", "after", "d"):
        (outside / name).mkdir(parents=True)
        os.chown(write(outside / name / "file"), stranger, 0)
    (tree / "steady").mkdir()
    trees.fill(tree / "steady", 500)
    os.chown(write(tree / "steady/mine"), 1, 1)
    stop = threading.Event()

    def churn(busy):
        while not stop.is_set():
            busy.mkdir()
            trees.fill(busy, 200)
            trees.dig(busy, 20, "d")
            (busy / "d").rename(outside / f"moved-{busy.name}")
            (busy / "d").symlink_to(outside)
            subprocess.run(["rm", "-rf", busy, outside / f"moved-{busy.name}"], check=True)

    churners = [threading.Thread(target=churn, args=[tree / f"busy-{number}"]) for number in range(3)]
    for churner in churners:
        churner.start()
    try:
        for attempt in range(60):
            report = scan(tree, f"--threads={1 + attempt % 4}")
            assert report.stderr == "" and str(stranger) not in report.users
            assert report.users["daemon"][1] == 1 and report.total[1] >= 503
    finally:
        stop.set()
        for churner in churners:
            churner.join()


def test_what_cannot_be_read_is_named_safely_and_the_rest_is_printed(scan, tree):
    for name, mode in (("shut\x1b[2J\n\udcff", 0o700), ("listed", 0o744), ("open", 0o755)):
        (tree / name).mkdir(mode)
        write(tree / name / "file", 9000)
    report = scan(tree, user="nobody", status=3)
    assert report.total == du(tree, "nobody") == (du(tree, "nobody")[0], 5)
    *named, last = report.stderr.splitlines()
    paths = ("listed/file", r"shut\x1b[2J\x0a\xff")
    assert sorted(named) == [f"quipu: cannot read {tree}/{path}: Permission denied" for path in paths]
    assert "2 paths" in last and "root" in last


def test_the_list_of_what_cannot_be_read_is_short_however_many_and_deep_they_are(scan, tree):
    bottom = tree.joinpath("ada", *["d" * 200] * 15)
    for number in range(50):
        (bottom / f"shut-{number}").mkdir(0o700, parents=True)
    *named, more, last = scan(tree, user="nobody", status=3).stderr.splitlines()
    assert len(named) == 20 and "30 more" in more and "50 paths" in last
    assert all(f"{tree}/ada/.../ddd" in line and "/shut-" in line and len(line) < 1000 for line in named)


@pytest.mark.parametrize("name", ["missing", "file", "shut", "listed", ""])
def test_a_top_that_cannot_be_read_prints_no_figures(host, name):
    write(host.folder / "file")
    (host.folder / "shut").mkdir(0o711)
    (host.folder / "listed").mkdir(0o744)
    result = host.run("scan", name, "--filesystem=home", user="nobody", status=1)
    assert f"cannot scan {name}: " in result.stderr and not result.stdout


@pytest.mark.parametrize(
    "arguments",
    [[], ["--filesystem="], ["--filesystem=a\tb"], ["--filesystem=home "], ["--filesystem=\udcff"],
     ["--filesystem=home", "--threads=0"], ["--filesystem=home", "/usr"]],
    ids=ascii,
)  # fmt: skip
def test_wrong_usage_is_refused(host, tree, arguments):
    result = host.run("scan", tree, *arguments, status=2)
    assert result.stderr and not result.stdout


@needs_root
def test_an_id_stands_for_a_missing_or_unfit_name_and_ids_with_one_name_share_a_row(scan, host, tree):
    for number in (11, 12, 13, 4_000_000_000):
        os.chown(write(tree / str(number), 0), number, number)
    names = [("root", 0), ("ada", 11), ("ada", 12), ("bell\a", 13)]
    report = scan(tree, under=with_accounts(host.folder, names, names))
    for found in (report.users, report.groups):
        assert [(name, files) for name, (_, files) in found.items()] == [
            ("13", 1), ("4000000000", 1), ("ada", 2), ("root", 1)]  # fmt: skip


STORED = """
    SELECT json_agg(json_build_array(system.name, view, coalesce(holder.name, ''), measure, day, used, soft_limit))
    FROM storage_reading JOIN storage_owner ON owner_id = storage_owner.id
    JOIN label system ON system.id = filesystem_id LEFT JOIN label holder ON holder.id = user_id + holder_id"""


@pytest.mark.parametrize("filesystem", ["home", "/mnt/data", '=a;b,"c"'])
def test_the_output_imports_with_its_figures_and_names_and_holds_no_formula(site, postgres, host, tree, filesystem):
    names = ["-lab", "=1+1", "'=x", "@all", "a,b;c", 'say "x"', "DOMAIN\\jiří", "none", "007"]
    ids = range(100, 100 + len(names)) if os.getuid() == 0 else [os.getuid()]
    for number in ids:
        os.chown(write(tree / str(number), 50 * number), number, number if os.getuid() == 0 else -1)
    accounts = with_accounts(host.folder, zip(names, ids), zip(reversed(names), ids))
    printed = host.execute([*accounts, *host.command("scan", tree, f"--filesystem={filesystem}")])
    assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(printed.stdout)) for cell in row)
    site.run("import", "storage", "-", stdin=printed.stdout.encode())

    whole = read_report(printed).whole
    owners = {("whole", ""): du(tree)}
    for path in (tree, *tree.iterdir()):
        status = path.stat()
        for view, number, known in (("user", status.st_uid, names), ("group", status.st_gid, names[::-1])):
            owner = view, dict(zip(ids, known)).get(number, str(number))
            size, files = owners.get(owner, (0, 0))
            owners[owner] = size + 512 * status.st_blocks, files + 1
    expected = [
        [filesystem, view, name, measure, whole["date"], used, int(limit) if view == "whole" and limit else None]
        for (view, name), figures in owners.items()
        for measure, used, limit in zip(("bytes", "files"), figures, (whole["byte_limit"], whole["file_limit"]))
    ]
    assert sorted(json.loads(postgres.sql(STORED, database=site.database))) == sorted(expected)


def test_progress_goes_to_a_log_when_asked_for(scan, tree):
    trees.fill(tree, 41)
    first, *_, last = scan(tree, "--progress", "--threads=3").stderr.splitlines()
    assert first.endswith(" so far") and last.startswith("42 files, ") and last.endswith("3 threads")


def test_progress_on_a_terminal_is_taken_away_again(host, tree):
    trees.fill(tree, 41)
    screen, terminal = pty.openpty()
    done = subprocess.run(host.command("scan", tree, "--filesystem=home"), stdout=subprocess.PIPE, stderr=terminal,
                          env=environment(TERM="xterm"), timeout=PATIENCE, check=True)  # fmt: skip
    os.close(terminal)
    shown = b""
    with open(screen, "rb", buffering=0) as file, contextlib.suppress(OSError):
        while part := file.read(4096):
            shown += part
    assert b" so far\r\x1b[K42 files, " in shown and done.stdout.startswith(HEADER.encode())
