"""quipu db run, which a service manager starts, and the choice of PostgreSQL's release."""

import os
import signal
import socket
from pathlib import Path

from harness.postgres import PSQL
from harness.process import PATIENCE, wait_for
from harness.sacct import job


def server_of(site):
    """The process id of the private server, once it is ready."""
    try:
        lines = (site.folder / "data/postgres/postmaster.pid").read_text().splitlines()
    except FileNotFoundError:
        return None
    return int(lines[0]) if lines and lines[-1].strip() == "ready" else None


def test_the_command_becomes_the_server_in_place_of_one_that_runs(private_site):
    private_site.load([job(1)])
    before = private_site.total()
    process = private_site.start("db", "run").process
    wait_for(lambda: server_of(private_site) == process.pid, "the server in the foreground")
    assert private_site.total() == before
    process.send_signal(signal.SIGINT)
    assert process.wait(PATIENCE) == 0


def test_with_a_configured_database_it_only_tells_systemd_that_it_has_started(site):
    path = str(site.folder / "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(path)
        site.run("db", "run", env={"NOTIFY_SOCKET": path})
        assert manager.recv(100, socket.MSG_DONTWAIT) == b"READY=1"
    assert not (site.folder / "data").exists()


def test_another_release_on_the_path_is_not_used(private_site):
    private_site.run("db", "migrate")
    private_site.run("db", "stop")
    (private_site.folder / "data/postgres/PG_VERSION").write_text("39\n")
    path = f"{Path(PSQL).parent}:{os.environ['PATH']}"
    assert "PostgreSQL 39 is not installed" in private_site.run("db", "migrate", status=1, env={"PATH": path}).stderr
