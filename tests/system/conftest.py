"""One PostgreSQL for the whole run, and a database of its own for each site."""

import contextlib
import itertools
import os
import shutil
import tempfile
from pathlib import Path

import pytest

pytest.register_assert_rewrite("harness")

from harness import saved_cluster  # noqa: E402
from harness.paths import BINARY  # noqa: E402
from harness.postgres import Databases, Postgres, stop_servers_under  # noqa: E402
from harness.site import Site  # noqa: E402
from harness.stored_storage import StoredStorage  # noqa: E402


@pytest.fixture(scope="session")
def scratch():
    """A folder that every account can reach, with a path short enough for a socket. pytest's is neither."""
    umask = os.umask(0o022)
    folder = Path(tempfile.mkdtemp(prefix="quipu-test-", dir="/tmp"))
    folder.chmod(0o755)
    yield folder
    stop_servers_under(folder)
    shutil.rmtree(folder)
    os.umask(umask)


@pytest.fixture(scope="session")
def binary(scratch):
    """A copy that other accounts can run wherever the checkout is, and that a rebuild does not disturb."""
    if not BINARY.exists():
        pytest.exit(f"{BINARY} is missing: build it, or set QUIPU_BIN", returncode=2)
    copy = Path(shutil.copyfile(BINARY, scratch / "quipu"))
    copy.chmod(0o755)
    return copy


@pytest.fixture(scope="session")
def postgres(scratch, binary):
    folder = scratch / "common"
    folder.mkdir()
    Site(binary, folder, None, None).run("db", "migrate")
    server = Postgres(folder / "data")
    server.sql("ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()")
    # Copying the tables takes a third of the time that making them does.
    server.sql("CREATE DATABASE migrated TEMPLATE quipu")
    # The first connection caches the catalogue in a file, which then need not be made for each copy.
    server.sql("SELECT", database="migrated")
    return server


@pytest.fixture(scope="session")
def databases(postgres):
    with contextlib.closing(Databases(postgres)) as opened:
        yield opened


@pytest.fixture(scope="session")
def open_site(scratch, binary, postgres, databases):
    """A context manager for a site with empty tables; with none, if `bare`; with no database, if `private`."""
    numbers = itertools.count(1)

    @contextlib.contextmanager
    def opened(private=False, bare=False):
        name = f"site{next(numbers)}"
        folder = scratch / name
        folder.mkdir()
        site = Site(binary, folder, name, None if private else postgres.url(name))
        with contextlib.ExitStack() as cleanup:
            cleanup.callback(shutil.rmtree, folder)
            cleanup.callback(stop_servers_under, folder)
            if not private:
                databases.create(name, "template1" if bare else "migrated")
                cleanup.callback(databases.drop, name)
            try:
                yield site
            finally:
                for service in site.services:
                    cleanup.callback(service.stop)

    return opened


@pytest.fixture
def site(open_site):
    with open_site() as opened:
        yield opened


@pytest.fixture
def storage(site, postgres):
    return StoredStorage(site, postgres)


@pytest.fixture
def other_site(open_site):
    with open_site() as opened:
        yield opened


@pytest.fixture
def bare_site(open_site):
    with open_site(bare=True) as opened:
        yield opened


@pytest.fixture
def private_site(open_site):
    with open_site(private=True) as opened:
        yield opened


@pytest.fixture(scope="module")
def module_site(open_site):
    """For a module whose tests only read."""
    with open_site() as opened:
        yield opened


@pytest.fixture(scope="module", autouse=True)
def clock():
    saved_cluster.set_clock()
