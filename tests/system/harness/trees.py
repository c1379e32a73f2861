"""Trees of files to scan, and what du and find say of them."""

import contextlib
import grp
import os
import pwd
import subprocess
from collections import defaultdict

from .process import command_as

NAMELESS_IDS = (3_999_991, 4_000_000_000)
OWNERS = (0, 1, 2, 65534, *NAMELESS_IDS)
ODD_NAMES = ("a b", "-rf", ".hidden", "...", "new\nline", "\x1b[31m", "výpočet", "\udcff\udcfe", "x" * 200)


def _output(user, *command):
    """These tools exit with 1 where they cannot read everything, and print the rest."""
    done = subprocess.run(**command_as(user, command), capture_output=True, cwd="/")
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def du(path, user=None):
    """Bytes and inodes."""
    return tuple(int(_output(user, "du", "-sx", unit, path).split()[0]) for unit in ("--block-size=1", "--inodes"))


def _name(look_up, number):
    try:
        return look_up(number)[0]
    except KeyError:
        return str(number)


def holdings(path, user=None):
    """Bytes and inodes by owner, and by Unix group, from find's listing. Not for trees with bind mounts."""
    listing = _output(user, "find", path, "-xdev", "-printf", r"%D %i %U %G %b\n")
    users, groups = defaultdict(lambda: (0, 0)), defaultdict(lambda: (0, 0))
    for device, _, uid, gid, blocks in {tuple(map(int, line.split())) for line in listing.splitlines()}:
        if device == os.stat(path).st_dev:
            for sums, name in ((users, _name(pwd.getpwuid, uid)), (groups, _name(grp.getgrgid, gid))):
                sums[name] = (sums[name][0] + 512 * blocks, sums[name][1] + 1)
    return dict(users), dict(groups)


def write(path, size=1, at=0):
    """Synced, since a file's blocks may change when the file system gets round to placing them."""
    with open(path, "wb") as file:
        file.seek(at)
        file.write(b"x" * size)
        file.flush()
        os.fsync(file.fileno())
    return path


def fill(folder, count):
    for number in range(count):
        os.mknod(folder / f"file-{number}")


def dig(top, depth, name):
    """Nests directories, with two more beside each: whichever comes first, the walk has to climb back."""
    here = os.open(top, os.O_RDONLY)
    for _ in range(depth):
        for entry in ("before", name, "after"):
            os.mkdir(entry, dir_fd=here)
        os.mknod("after/file", dir_fd=here)
        here, above = os.open(name, os.O_RDONLY, dir_fd=here), here
        os.close(above)
    os.close(here)


def grow(top, random, size):
    """Adds entries of every kind at random, and returns the directories, `top` first. Root varies the owners."""
    folders, files = [top], [write(top / "first")]
    for number in range(size):
        path = random.choice(folders) / f"{random.choice(ODD_NAMES)}{number}"
        kind = random.choice(["folder", "folder", "file", "sparse", "empty", "link", "link", "symlink", "fifo"])
        if kind == "folder" and len(str(path)) < 2000:
            path.mkdir()
            folders.append(path)
            fill(path, random.choice([0] * 20 + [100, 1500]))
        elif kind == "link":
            os.link(random.choice(files), path, follow_symlinks=False)
        else:
            if kind == "symlink":
                path.symlink_to(random.choice([*folders, random.choice(files), "/usr", "..", "nowhere" * 30]))
            elif kind == "fifo":
                os.mkfifo(path)
            elif kind == "empty":
                path.touch()
            else:
                write(path, random.randrange(20_000), at=random.randrange(1 << 32) if kind == "sparse" else 0)
            files.append(path)
        if os.getuid() == 0:
            os.lchown(path, random.choice(OWNERS), random.choice(OWNERS))
    return folders


@contextlib.contextmanager
def mounted(target, *source):
    subprocess.run(["mount", *map(str, source), str(target)], check=True)
    try:
        yield target
    finally:
        subprocess.run(["umount", str(target)], check=True)


def may_mount():
    probe = ["unshare", "--mount", "mount", "-t", "tmpfs", "tmpfs", "/tmp"]
    return subprocess.run(probe, capture_output=True).returncode == 0
