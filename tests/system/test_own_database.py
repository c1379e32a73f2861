"""A site's own PostgreSQL with passwords, a login node beside it, and the manual's backup and restore."""

import os
import re

import pytest

from harness.paths import CHECKOUT, LAB
from harness.postgres import PSQL, Postgres
from harness.process import ME
from harness.sacct import job
from harness.saved_cluster import LAB_CLUSTER
from harness.wire import assert_problem

MANUAL = (CHECKOUT / "docs/reference/database.md").read_text()


def manual_lines(containing):
    (block,) = [block for block in re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL) if containing in block]
    return block.splitlines()


def follow(site, lines, **env):
    """Runs lines of the manual in the site's folder."""
    path = os.pathsep.join([str(site.binary.parent), os.path.dirname(PSQL), os.environ["PATH"]])
    site.execute(["sh", "-ec", "\n".join(lines)], env={"PATH": path, "QUIPU_CONFIG": str(site.config), **env})


def private(site):
    return {"PGHOST": str(site.folder / "data" / "postgres"), "PGUSER": "quipu"}


def fill(site):
    site.load(LAB / "sacct-full-steps.psv")
    site.run("import", "cluster", *LAB_CLUSTER)
    return site.contents(), site.run("partitions", "--format=csv").stdout


class OwnServer(Postgres):
    """Asks every role but its admins for a password."""

    def __init__(self, site):
        super().__init__(site.folder / "data")
        self.site = site
        site.run("db", "migrate")
        rules = "'local all quipu,admin trust'), ('local all all scram-sha-256'"
        self.sql(
            "ALTER SYSTEM SET password_encryption = 'md5'",  # as PostgreSQL 13 comes
            "CREATE ROLE admin LOGIN CREATEROLE CREATEDB",
            f"COPY (VALUES ({rules})) TO '{self.data}/pg_hba.conf'",
            "SELECT pg_reload_conf()",
        )

    def roles(self, *options, by="admin", status=0):
        url = self.url("postgres", by)
        return self.site.run("db", "roles", f"--url={url}", "--database=shared", *options, status=status)

    def connect(self, site, role, passwords):
        lines = [line for line in passwords.splitlines() if f":{role}:" in line]
        passfile = site.write("\n".join(lines) + "\n", "pgpass")
        passfile.chmod(0o600)
        site.configure(database={"url": f"{self.url('shared', role)} passfile={passfile}"})
        return {"PGHOST": str(self.data), "PGUSER": role, "PGPASSFILE": str(passfile)}


@pytest.fixture
def server(private_site):
    return OwnServer(private_site)


@pytest.mark.parametrize("by", ["quipu", "admin"], ids=["superuser", "role that may create"])
def test_a_login_node_serves_its_users_from_the_shared_database(server, site, other_site, by):
    main, login_node = site, other_site
    passwords = server.roles(by=by).stdout
    server.connect(main, "quipu_writer", passwords)
    server.connect(login_node, "quipu_reader", passwords)
    service = login_node.serve()
    assert "quipu db migrate" in assert_problem(service.get("usage"), 503)

    main.load([job(1, User="daemon", NCPUS=1), job(2, User="bin", NCPUS=2)])
    main.run("import", "cluster", "--cluster=default", LAB / "scontrol-partition.txt")
    for user, hours in (("daemon", 1), ("bin", 2), (ME, 3)):
        assert login_node.run("usage", "--format=json", user=user).json["total"]["cpu_hours"] == hours
    for command in ("jobs", "job 1", "queue", "partitions", "partitions --format=md"):
        login_node.run(*command.split(), user="daemon")
    for command in ("job 2", "status"):
        login_node.run(*command.split(), user="daemon", status=1)
    assert "permission denied" in login_node.refusal([job(3)])


def test_the_roles_need_their_passwords_and_keep_them(server, site):
    passwords = server.roles().stdout
    again = server.roles()
    assert again.stdout == "" and "keeps its password" in again.stderr
    server.connect(site, "quipu_writer", passwords)
    site.run("db", "migrate")
    server.connect(site, "quipu_writer", "*:*:shared:quipu_writer:guess")
    assert "password" in site.run("db", "migrate", status=1).stderr
    server.connect(site, "quipu_writer", server.roles("--new-passwords").stdout)
    site.run("db", "migrate")


@pytest.mark.parametrize(
    "option, status, cause",
    [('--writer=a" SUPERUSER --', 2, "a-z"), ("--reader=quipu_writer", 2, "different")],
    ids=["quote", "same"],
)
def test_bad_names_create_nothing(server, option, status, cause):
    assert cause in server.roles(option, status=status).stderr
    assert server.sql("SELECT count(*) FROM pg_roles WHERE rolcanlogin") == "2"


def test_somebody_elses_database_is_left_alone(server):
    server.sql("CREATE DATABASE shared")
    assert "belongs to quipu" in server.roles(status=1).stderr


def test_the_manuals_backup_comes_back_on_a_new_private_server(private_site):
    site = private_site
    before = fill(site)
    follow(site, manual_lines("pg_dump"), **private(site))
    site.run("db", "stop")
    (site.folder / "data" / "postgres").rename(site.folder / "data" / "old")
    site.run("db", "migrate")
    follow(site, manual_lines("pg_restore"), **private(site))
    assert (site.contents(), site.run("partitions", "--format=csv").stdout) == before


def test_the_manuals_move_to_an_own_server_keeps_everything_and_the_reader_sees_it(server, private_site, other_site):
    before = fill(private_site)
    follow(private_site, manual_lines("pg_dump"), **private(private_site))
    passwords = server.roles().stdout
    as_writer = server.connect(private_site, "quipu_writer", passwords)
    lines = [line.replace("--dbname=quipu", "--dbname=shared") for line in manual_lines("pg_restore")[2:]]
    follow(private_site, lines, **as_writer)
    server.connect(other_site, "quipu_reader", passwords)
    assert (other_site.contents(), other_site.run("partitions", "--format=csv").stdout) == before
