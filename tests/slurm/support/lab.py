"""A running tools/slurm-lab. Everything here is done as root, through sudo if need be."""

import contextlib
import os
import pwd
import re
import shlex
import subprocess
import time

from harness.paths import CHECKOUT
from harness.process import PATIENCE, command_as, environment

TOOLS = CHECKOUT / "tools"
WORKLOAD_PATIENCE = 900
SACCT_COLUMNS = (
    "JobID,JobIDRaw,Cluster,User,Group,Account,Partition,QOS,State,ExitCode,Submit,Eligible,Start,End,ElapsedRaw,"
    "Suspended,TimelimitRaw,NNodes,AllocCPUS,ReqCPUS,ReqTRES,AllocTRES,TotalCPU,NTasks,MaxRSS,TRESUsageInTot,"
    "NodeList,JobName"
)


def as_root(*command, timeout=PATIENCE):
    done = subprocess.run(
        **command_as("root", ["env", "TZ=UTC", *command]),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env=environment(),
        timeout=timeout,
    )
    assert done.returncode == 0, f"{command}: {done.stderr.decode(errors='replace')}"
    return done.stdout.decode(errors="surrogateescape")


def until(condition, what):
    """Like wait_for, at a pace that suits Slurm's commands."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return result


class Lab:
    def __init__(self, folder):
        self.folder = folder
        self.conf = folder / "etc" / "slurm.conf"

    def tool(self, action, *arguments):
        port = os.environ.get("SLURM_LAB_PORT", "26917")
        as_root(f"SLURM_LAB_PORT={port}", TOOLS / "slurm-lab", action, self.folder, *arguments)

    def up(self):
        self.tool("up")

    def run_workload(self):
        as_root(TOOLS / "slurm-lab-workload", self.folder, timeout=WORKLOAD_PATIENCE)

    def remove(self):
        if (self.folder / ".slurm-lab").exists():
            self.tool("down")
        as_root("rm", "-rf", self.folder)

    def sh(self, script):
        """Runs shell commands with the lab's settings, and returns their output."""
        return as_root("bash", "-ec", f"cd {self.folder}; . ./env\n{script}")

    def introduce(self, login):
        """Lets the lab's daemons name an account of this machine. Slurm still has no user for it."""
        account = pwd.getpwnam(login)
        self.sh(f"echo '{login}:x:{account.pw_uid}:{account.pw_gid}::/:/bin/false' >> etc/passwd")

    def sql(self, statements):
        """On slurmdbd's own database."""
        return as_root(*self.mariadb(), "--execute", statements)

    def mariadb(self):
        return ["mariadb", "--no-defaults", "-Nn", f"--socket={self.folder}/run/mariadb.sock", "slurm_acct_db"]

    def submit(self, user, options):
        return self.sh(f"lab_as {user} sbatch --parsable -o /dev/null -t 5 {options}").strip()

    def cancel_all(self):
        self.sh("squeue -ah -o %u | sort -u | xargs -rn1 scancel --quiet --user")
        until(lambda: not self.sh("squeue -ah"), "the queue to empty")
        until(self.has_sent_everything, "slurmctld to send all its records")

    def has_sent_everything(self):
        """It sends a job's partition and request in a round of its own, which the backlog does not count."""
        ids = ",".join(set(self.sh("squeue -ah -t all -o %F").split()))
        return self.backlog() == 0 and (not ids or all(self.sh(f"sacct -anPX -j {ids} -o Partition").splitlines()))

    def wait_for_nodes(self):
        until(lambda: self.sh("sinfo -h -o %T").split() == ["idle"], "the nodes to answer")

    def wait_for_accounting(self, job, state):
        """Its end can reach slurmdbd before its partition does."""
        ask = f"sacct -nPX -j {job} -o State,Partition"
        until(lambda: re.match(rf"{state}.*\|\w", self.sh(ask)), f"job {job} to be {state}")
        until(lambda: self.backlog() == 0, "slurmctld to send all its records")

    def backlog(self):
        return int(re.search(r"DBD Agent queue size: *(\d+)", self.sh("sdiag"))[1])

    def sacct(self):
        """Every job. Only a list of ids brings those that never became eligible."""
        ids = ",".join(map(str, range(1, 400)))
        return self.sh(f"SLURM_BITSTR_LEN=0 sacct -aPD --noconvert -j {ids} -o {SACCT_COLUMNS}").encode()

    def save_cluster(self, folder):
        """Runs the commands that the manual gives for quipu import cluster, and returns the files."""
        manual = (CHECKOUT / "docs/reference/import-cluster.md").read_text()
        files = []
        for command, name in re.findall(r"^(.+) > (\S+\.txt)$", manual.split("```")[1], re.MULTILINE):
            files.append(folder / name)
            files[-1].write_bytes(self.sh(command).encode(errors="surrogateescape"))
        return files

    def signal(self, daemon, name):
        as_root("bash", "-c", f"kill -{name} {(self.folder / 'pids' / daemon).read_text().split()[0]}")

    @contextlib.contextmanager
    def stopped(self, daemon):
        self.tool("stop", daemon)
        try:
            yield
        finally:
            self.tool("start", daemon)

    @contextlib.contextmanager
    def frozen(self, daemon):
        self.signal(daemon, "STOP")
        try:
            yield
        finally:
            self.signal(daemon, "CONT")

    @contextlib.contextmanager
    def configured(self, daemon, line):
        """With one more line in the daemon's file."""
        file = {"slurmctld": "etc/slurm.conf", "slurmdbd": "etc/slurmdbd.conf"}[daemon]
        with self.stopped(daemon):
            self.sh(f"echo {shlex.quote(line)} >> {file}")
        try:
            yield
        finally:
            with self.stopped(daemon):
                self.sh(f"sed -i '$d' {file}")

    @contextlib.contextmanager
    def changed(self, change, undo):
        self.sh(change)
        try:
            yield
        finally:
            self.sh(undo)
