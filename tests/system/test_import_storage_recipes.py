"""The script that the daily timer runs, with the real tools. Lustre and GPFS cannot be had here."""

import os
import shutil
import subprocess

import pytest

from harness.paths import CHECKOUT
from harness.stored_storage import KIB


def follow(site, lines, status=0):
    env = {"PATH": f"{site.binary.parent}:/usr/bin:/bin", "QUIPU_CONFIG": str(site.config)}
    return site.execute([str(CHECKOUT / "packaging/read-storage"), str(site.write(lines))], status=status, env=env)


@pytest.fixture
def disk(site):
    """A small ext4 with one file of uid 4321. Its quota files need no support from the kernel."""
    if os.geteuid() != 0 or not shutil.which("quotacheck") or not shutil.which("mkfs.ext4"):
        pytest.skip("needs root, quota and e2fsprogs")
    image, mount = site.folder / "image", site.folder / "disk"
    mount.mkdir()
    subprocess.run(["mkfs.ext4", "-q", image, "16M"], check=True)
    if subprocess.run(["mount", "-o", "loop,usrquota", image, mount]).returncode != 0:
        pytest.skip("cannot mount a loop device")
    try:
        with open(mount / "file", "wb") as file:
            file.write(b"x" * 8 * KIB)
            file.flush()
            os.fsync(file.fileno())
        os.chown(mount / "file", 4321, 4321)
        yield mount
    finally:
        subprocess.run(["umount", "--lazy", mount], check=True)


def test_df_and_each_line_that_fails_is_named(site, storage):
    lines = f"# disks\n\nzfs a /\ndf b {site.folder}\ndf c\r\ndf root /"
    message = follow(site, lines, status=1).stderr
    assert ':3: "zfs" is no recipe' in message and ":4: nothing is mounted" in message and ":5: write" in message
    root = os.statvfs("/")
    assert {key: row["soft"] for key, row in storage.readings("bytes").items()} == {
        "root": root.f_blocks * root.f_frsize}


def test_repquota(site, storage, disk):
    assert "there is no report" in follow(site, f"repquota home {disk}\n", status=1).stderr
    assert set(storage.readings()) == {"home bytes", "home files"}
    subprocess.run(["quotacheck", "-cum", "-F", "vfsv1", disk], check=True)
    subprocess.run(["setquota", "-F", "vfsv1", "-u", "4321", "4", "16", "0", "0", disk], check=True)
    follow(site, f"repquota home {disk}\n")
    reading = storage.readings("bytes")["home #4321"]
    assert reading.pop("grace") > storage.days()[-1]
    assert reading == {"used": 8 * KIB, "soft": 4 * KIB, "hard": 16 * KIB}


def test_scan(site, storage, disk):
    follow(site, f"scan home {disk}\n")
    assert {used for key, used in storage.used().items() if "4321" in key} == {8 * KIB}
