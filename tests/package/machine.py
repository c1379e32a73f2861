"""A Debian machine of the tests' own: a debootstrap root, booted by systemd-nspawn with only a loopback."""

import shutil
import subprocess
import time
from pathlib import Path

import pytest

from programs import run

ENVIRONMENT = ["env", "-i", "PATH=/usr/sbin:/usr/bin", "HOME=/root", "LANG=C.UTF-8", "DEBIAN_FRONTEND=noninteractive"]
PATIENCE_S = 180


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return result


def nspawn(root, *arguments):
    """Its mounts have a namespace of their own, so none is left however it ends."""
    alone = [] if Path("/run/systemd/system").is_dir() else ["--keep-unit"]
    return ["unshare", "--mount", "systemd-nspawn", "--quiet", "--directory", root, "--machine=quipu-test",
            "--register=no", "--link-journal=no", "--console=pipe", "--timezone=off", *alone, *arguments]


def bootstrap(root):
    """Makes a root of this machine's release, unless an earlier run has left one."""
    if (root / ".complete").exists():
        return
    release = run("sh", "-c", ". /etc/os-release; echo $VERSION_CODENAME").strip()
    mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    if not mirrors:
        pytest.skip("apt knows no Debian mirror")
    shutil.rmtree(root, ignore_errors=True)
    run("unshare", "--mount", "debootstrap", "--variant=minbase", "--include=systemd,systemd-sysv,dbus,curl,sudo",
        release, root, mirrors[0])
    (root / "etc/apt/apt.conf.d/tests").write_text('APT::Get::Assume-Yes "true";\n')
    (root / "etc/dpkg/dpkg.cfg.d/tests").write_text("force-unsafe-io\n")
    (root / ".complete").touch()


def download(root, debs, names):
    """Fills apt's cache with all that these need, so that the booted machine can do without a network."""
    binds = [f"--bind-ro={deb}:/tmp/{deb.name}" for deb in debs]
    wanted = " ".join([*(f"/tmp/{deb.name}" for deb in debs), *names])
    run(*nspawn(root, "--bind-ro=/etc/hosts", *binds, "sh", "-ec",
                f"apt-get update -qq; apt-get install -qq --download-only {wanted}"))


class Machine:
    def __init__(self, root):
        self.root = root
        self.container = self.init = None
        self.write("/etc/hosts", "127.0.0.1 localhost quipu-test\n")
        self.write("/etc/hostname", "quipu-test\n")

    def path(self, inside):
        return self.root / inside.lstrip("/")

    def write(self, inside, text):
        self.path(inside).parent.mkdir(parents=True, exist_ok=True)
        self.path(inside).write_text(text)

    def boot(self):
        self.container = subprocess.Popen(nspawn(self.root, "--private-network", "--boot"), stdin=subprocess.DEVNULL)
        self.init = wait_for(self.find_init, "the machine's first process")
        wait_for(lambda: self.attempt("systemctl is-system-running").stdout.strip() in ("running", "degraded"),
                 "the machine to boot")

    def find_init(self):
        assert self.container.poll() is None, "systemd-nspawn cannot boot a machine here"
        found = subprocess.run(["pgrep", "--parent", str(self.container.pid), "--exact", "systemd"],
                               capture_output=True, text=True)
        return found.stdout.strip()

    def power_off(self, cut=False):
        """A cut kills every process at once, since they all end with the first of their namespace."""
        if self.container.poll() is None:
            run("kill", "-s", "KILL" if cut else "RTMIN+4", self.init or self.container.pid)
        self.container.wait(PATIENCE_S)
        self.init = None

    def command(self, script):
        return ["nsenter", "--target", self.init, "--all", "--root", "--wd", *ENVIRONMENT, "bash", "-ec",
                f"cd /root\n{script}"]

    def attempt(self, script):
        return subprocess.run(self.command(script), capture_output=True, text=True, stdin=subprocess.DEVNULL)

    def run(self, script):
        """As root. Returns what it printed, and shows the journal if it fails."""
        result = self.attempt(script)
        if result.returncode != 0:
            journal = self.attempt("journalctl --lines=25 --no-pager").stdout
            pytest.fail("\n".join([script, result.stdout[-2000:], result.stderr[-2000:], journal]))
        return result.stdout.strip()
