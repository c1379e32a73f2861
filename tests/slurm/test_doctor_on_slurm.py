"""quipu doctor's checks of Slurm."""

import re
import shutil
from pathlib import Path

import pytest

from harness.doctor import problems, states
from support.collector import day

SLURM_CHECKS = ("slurm", "private_data", "slurm_version", "gpus")


def examine(collector, folder=None, user=None):
    """As root, with the collector's account named, as an admin would."""
    site = collector.site
    program = (folder or site.binary.parent) / "quipu"
    options = ["--format=json", f"--collector-user={user or collector.login}"]
    command = ["env", f"SLURM_CONF={collector.lab.conf}", program, "--config", site.config, "doctor", *options]
    return [row for row in site.execute(command, status=1, user="root").json["rows"] if row["check"] in SLURM_CHECKS]


def test_the_lab_has_no_problem(collector):
    collector.run()
    assert states(examine(collector)) == dict.fromkeys(SLURM_CHECKS, "ok")


def test_the_commands_find_slurm_as_the_timer_does_unless_they_are_told(collector, lab):
    site = collector.site
    site.write(f'# The lab\n\nSLURM_CONF="{lab.conf}"\n', "collect.env")
    site.run("collect", f"--since={day(0)}", user=collector.login)
    doctor = site.run("doctor", "--format=json", f"--collector-user={collector.login}", status=1, user="root")
    assert states(doctor.json["rows"])["slurm"] == "ok"
    site.write("SLURM_CONF=/nowhere\n", "collect.env")
    collector.run()


def test_a_daemon_that_is_down_is_named(collector, lab):
    with lab.stopped("slurmdbd"):
        found = problems(examine(collector))
    assert list(found) == ["slurm"] and "slurmdbd" in found["slurm"]


def test_private_data_is_held_against_the_collectors_account_and_not_the_admins(collector, lab):
    with lab.configured("slurmctld", "PrivateData=jobs"):
        found, for_root = problems(examine(collector)), problems(examine(collector, user="root"))
    assert list(found) == ["private_data"] and "AdminLevel=Operator" in found["private_data"]
    assert for_root == {}


@pytest.mark.parametrize(
    "pattern, replacement, words",
    [
        (rb"built for Slurm %d\.%02d", b"built for Slurm 20.11  ", "built for Slurm 20.11, but slurmctld is"),
        (rb"libslurm\.so\.\d\d", b"libslurm.so.11", "libslurm.so.11"),
    ],
    ids=["another release", "its library is gone"],
)
def test_a_collector_from_before_an_upgrade_is_named(collector, program, pattern, replacement, words):
    folder = collector.site.folder
    shutil.copy(collector.site.binary, folder)
    older = Path(shutil.copy(program, folder))
    older.write_bytes(re.sub(pattern, replacement, older.read_bytes()))
    found = problems(examine(collector, folder))
    assert list(found) == ["slurm_version"] and words in found["slurm_version"]
