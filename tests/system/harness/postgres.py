"""Talking to a private PostgreSQL behind the program's back, to set it up and to break it."""

import contextlib
import os
import signal
import subprocess
from pathlib import Path

from .process import PATIENCE, environment, wait_for

# Debian's psql on the PATH is a wrapper that takes longer to start than most statements take to run.
PSQL = max(map(str, Path("/usr/lib/postgresql").glob("*/bin/psql")), default="psql")


class Postgres:
    def __init__(self, directory):
        self.data = directory / "postgres"

    def url(self, database, role="quipu"):
        return f"host={self.data} dbname={database} user={role}"

    def sql(self, *statements, database="quipu"):
        command = [PSQL, "-XqAt", "-v", "ON_ERROR_STOP=1", self.url(database)]
        command += [f"--command={statement}" for statement in statements]
        done = subprocess.run(command, capture_output=True, text=True, env=environment(), timeout=PATIENCE)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    @property
    def running(self):
        return (self.data / "postmaster.pid").exists()


def stop_servers_under(folder):
    """Stops what a test left running in its own folder, even if `quipu db stop` is what is broken."""
    for pid_file in list(folder.rglob("postmaster.pid")):
        with contextlib.suppress(ProcessLookupError, FileNotFoundError):
            os.kill(int(pid_file.read_text().split()[0]), signal.SIGINT)
            wait_for(lambda: not pid_file.exists(), "PostgreSQL to stop")
