"""The private PostgreSQL, and migrations."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

from harness.postgres import PSQL, Postgres
from harness.process import environment, wait_for
from harness.sacct import job, table


def test_a_reader_does_not_create_a_database(private_site):
    assert "quipu" in private_site.run("usage", status=1).stderr
    assert not (private_site.folder / "data" / "postgres").exists()


def test_a_writer_creates_it_and_any_command_starts_it_again(private_site):
    server = Postgres(private_site.folder / "data")
    private_site.load([job(1)])
    assert server.running

    for _ in range(2):
        private_site.run("db", "stop")
        assert not server.running
    assert private_site.total()["cpu_hours"] == 4
    assert server.running


def test_commands_that_race_to_create_it_all_succeed(private_site):
    files = [private_site.write([job(number)]) for number in (1, 2, 3)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(private_site.load, files))
    assert private_site.total()["jobs_ended"] == 3


def test_it_is_not_run_by_root_and_strangers_cannot_reach_it(site, postgres):
    assert postgres.data.stat().st_uid != 0
    assert postgres.sql("SHOW listen_addresses") == ""
    attempt = site.execute([PSQL, "-X", postgres.url("quipu"), "-c", "SELECT 1"], user="nobody", status=2)
    assert "Permission denied" in attempt.stderr


def test_a_configured_database_leaves_the_private_one_uncreated(site):
    site.load([job(1)])
    assert not (site.folder / "data" / "postgres").exists()


def test_migrating_again_keeps_the_data(site):
    site.load([job(1)])
    before = site.contents()
    site.run("db", "migrate")
    assert site.contents() == before


def test_a_reader_says_how_to_prepare_an_empty_database_and_does_not_do_it(bare_site, postgres):
    site = bare_site
    assert "quipu" in site.run("usage", status=1).stderr
    assert postgres.sql("SELECT count(*) FROM pg_stat_user_tables", database=site.database) == "0"


def test_an_unreachable_database_is_a_failure_with_its_cause(site):
    site.configure(database={"url": f"host={site.folder}/nowhere"})
    assert "nowhere" in site.refusal([job(1)])


def test_a_writer_with_nothing_to_migrate_does_not_wait_for_an_import(site, postgres):
    site.load([job(1)])
    held = "SELECT count(*) FROM pg_locks JOIN pg_database ON database = oid WHERE locktype = 'advisory' AND datname = "
    with subprocess.Popen(site.command("import", "jobs", "-"), stdin=subprocess.PIPE, env=environment()) as importer:
        importer.stdin.write(table([job(number) for number in range(2, 20000)]).encode())
        wait_for(lambda: postgres.sql(f"{held}'{site.database}'") == "1", "the import to take its lock")
        assert "applied: 0" in site.run("db", "migrate").stdout
    assert importer.returncode == 0
