"""The packages, built once from the checkout as it is."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

pytest.register_assert_rewrite("machine", "programs")

from harness.paths import CHECKOUT  # noqa: E402
from harness.postgres import stop_servers_under  # noqa: E402
from programs import make_debs, run  # noqa: E402


@pytest.fixture(scope="session")
def new_folder():
    """Makes folders that every account can reach, with paths short enough for a socket. pytest's are neither."""
    umask = os.umask(0o022)
    scratch = Path(tempfile.mkdtemp(prefix="quipu-package-", dir="/tmp"))
    scratch.chmod(0o755)

    def make(name):
        (scratch / name).mkdir()
        return scratch / name

    yield make
    shutil.rmtree(scratch)
    os.umask(umask)


@pytest.fixture
def site_folder(new_folder, request):
    folder = new_folder(request.module.__name__)
    yield folder
    stop_servers_under(folder)
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def archive(new_folder):
    return Path(run(CHECKOUT / "packaging/make-source", new_folder("source")).strip())


@pytest.fixture(scope="session")
def debs(archive, new_folder):
    return make_debs(archive, new_folder("debs"))


@pytest.fixture(scope="session")
def unpacked(debs, new_folder):
    """The files of all the packages, under one root."""
    root = new_folder("unpacked")
    for deb in debs.values():
        run("dpkg-deb", "--extract", deb, root)
    return root
