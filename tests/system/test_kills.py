"""kill -9 at seeded moments, and a full disk. The database is as before or as after, and the same command finishes."""

import os
import random
import shutil
import signal
from types import SimpleNamespace

import pytest

from harness import faults
from harness.postgres import Postgres, stop_servers_under
from harness.process import wait_for
from harness.sacct import job

# Over two of the loader's batches.
JOBS = 20_000
TABLES = "SELECT count(*) FROM pg_class WHERE relnamespace = 'public'::regnamespace"


@pytest.fixture(scope="module")
def known(module_site, postgres):
    """Two files, how long the second takes, and the database before the first, between them and after both."""
    first, second = faults.overlapping_exports(module_site.folder, JOBS)
    states = [faults.stored(postgres, module_site.database)]
    for path in (first, second):
        seconds = faults.duration_of(lambda: module_site.load(path))
        states.append(faults.stored(postgres, module_site.database))
    assert len(set(states)) == 3
    return SimpleNamespace(first=first, second=second, seconds=seconds, before=states[1], after=states[2])


def assert_whole_and_finish(site, server, database, known, status):
    state = faults.stored(server, database)
    assert state == known.after if status == 0 else state in (known.before, known.after)
    faults.assert_sums_equal_a_rebuild(site, server, database)
    site.load(known.second)
    assert faults.stored(server, database) == known.after


def test_the_importer(open_site, postgres, known):
    statuses = set()
    for share in faults.moments("importer", has_hit=lambda: -signal.SIGKILL in statuses):
        with open_site() as site:
            site.load(known.first)
            importer = faults.start(site, "import", "jobs", known.second)
            status, _ = faults.strike(importer, share * known.seconds, importer.kill)
            statuses.add(status)
            faults.wait_for_writers(postgres, site.database)
            assert_whole_and_finish(site, postgres, site.database, known, status)
    assert -signal.SIGKILL in statuses


def test_a_first_import_leaves_no_table_without_its_indexes(open_site, postgres, known):
    has_indexes = "SELECT EXISTS (TABLE stored_run) = (to_regclass('run_by_user') IS NOT NULL)"
    statuses = set()
    for share in faults.moments("first import", short=2, has_hit=lambda: -signal.SIGKILL in statuses):
        with open_site() as site:
            importer = faults.start(site, "import", "jobs", known.second)
            statuses.add(faults.strike(importer, share * known.seconds, importer.kill)[0])
            assert postgres.sql(has_indexes, database=site.database) == "t"
            summary = site.load(known.second)
            assert 0 in (summary["new"], summary["unchanged"]) and summary["updated"] == 0
            assert postgres.sql(has_indexes, database=site.database) == "t"
    assert -signal.SIGKILL in statuses


def test_a_migration(open_site, postgres):
    with open_site(bare=True) as site:
        seconds = faults.duration_of(lambda: site.run("db", "migrate"))
        whole = postgres.sql(TABLES, database=site.database)
    statuses = set()
    for share in faults.moments("migration", short=6, has_hit=lambda: -signal.SIGKILL in statuses):
        with open_site(bare=True) as site:
            migration = faults.start(site, "db", "migrate")
            statuses.add(faults.strike(migration, share * seconds, migration.kill)[0])
            assert postgres.sql(TABLES, database=site.database) in ("0", whole)
            site.run("db", "migrate")
            assert postgres.sql(TABLES, database=site.database) == whole
    assert -signal.SIGKILL in statuses


def test_the_making_of_the_private_server(open_site):
    with open_site(private=True) as site:
        seconds = faults.duration_of(lambda: site.run("db", "migrate"))
    statuses = set()
    for share in faults.moments("private server", short=2, has_hit=lambda: -signal.SIGKILL in statuses):
        with open_site(private=True) as site:
            maker = faults.start(site, "db", "migrate")
            statuses.add(faults.strike(maker, share * seconds, maker.kill)[0])
            site.load([job(1)])
            assert site.total()["cpu_hours"] == 4
            assert [path.name for path in (site.folder / "data").glob("postgres*") if path.is_dir()] == ["postgres"]
    assert -signal.SIGKILL in statuses


def renew(site, server, known):
    server.sql("DROP DATABASE quipu WITH (FORCE)", "CREATE DATABASE quipu", database="postgres")
    site.load(known.first)


def test_postgresql(private_site, known):
    """In turn its first process, which leaves the others behind; its newest, which serves the importer; and all."""
    site, server = private_site, Postgres(private_site.folder / "data")
    site.run("db", "migrate")
    statuses = set()
    for turn, share in enumerate(faults.moments("postgresql", has_hit=lambda: 1 in statuses)):
        renew(site, server, known)
        victims = (slice(1), slice(-1, None), slice(None))[turn % 3]
        importer = faults.start(site, "import", "jobs", known.second)
        status, said = faults.strike(
            importer, share * known.seconds, lambda: faults.kill(faults.processes_of(server)[victims])
        )
        assert status == 0 or (status == 1 and "database" in said), said
        statuses.add(status)
        # For a moment, a server that has lost a process still lets others in.
        wait_for(lambda: site.run("db", "migrate", status=None).status == 0, "the server to recover")
        assert_whole_and_finish(site, server, "quipu", known, status)
    assert 1 in statuses


def test_a_lock_file_whose_process_is_now_another_program_does_not_keep_the_server_down(private_site):
    private_site.load([job(1)])
    server = Postgres(private_site.folder / "data")
    faults.kill(faults.processes_of(server))
    for name in ("postmaster.pid", ".s.PGSQL.5432.lock"):
        lines = (server.data / name).read_text().splitlines()
        (server.data / name).write_text("\n".join([str(os.getpid()), *lines[1:]]) + "\n")
    assert private_site.total()["cpu_hours"] == 4


@pytest.fixture
def small_disk(private_site):
    disk = private_site.folder / "data"
    disk.mkdir()
    options = f"size=256m,mode=755,uid={os.getuid()}"
    private_site.execute(["mount", "-t", "tmpfs", "-o", options, "quipu-test", disk], user="root")
    yield disk
    stop_servers_under(disk)
    private_site.execute(["umount", "--lazy", disk], user="root")


def test_a_full_disk(private_site, small_disk, known):
    site, server, ballast = private_site, Postgres(small_disk), small_disk / "ballast"
    site.run("db", "migrate")
    rng = random.Random("disk")
    for _ in range(20 if faults.IS_FULL else 2):
        renew(site, server, known)
        server.sql("CHECKPOINT")
        with ballast.open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(small_disk).free - rng.randrange(4 << 20))
        assert "make room" in site.refusal(known.second)
        ballast.unlink()
        wait_for(lambda: site.run("db", "migrate", status=None).status == 0, "the server to recover")
        assert faults.stored(server, "quipu") == known.before
        assert_whole_and_finish(site, server, "quipu", known, 1)


def test_readers_see_an_import_whole_or_not_at_all_and_are_answered_all_along(site, postgres, known):
    service = site.serve()

    def figures():
        summary = service.json("summary", step="year")
        assert sum(row["jobs_submitted"] for row in summary["rows"]) == summary["total"]["jobs_submitted"]
        return summary["total"]["jobs_submitted"], len(service.json("jobs", limit=1)["rows"])

    with faults.repeating(figures) as seen, site.importing() as importer:
        *most, last = known.second.read_bytes().splitlines(keepends=True)
        importer.stdin.write(b"".join(most))
        size = "SELECT pg_relation_size('stored_run')"
        wait_for(lambda: postgres.sql(size, database=site.database) != "0", "the first rows")
        faults.wait_for_more(seen)
        assert set(seen) == {(0, 0)}
        importer.communicate(last)
        faults.wait_for_more(seen)
    assert {jobs for jobs, _ in seen} == {0, len(most)} and seen[-1] == (len(most), 1)
