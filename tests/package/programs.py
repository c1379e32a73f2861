"""Running the packaging tools, and reading what they make."""

import subprocess

from harness.paths import CHECKOUT

PACKAGES = ["quipu", "quipu-collector", "quipu-ondemand"]
PHILLIPS = "sacct/xdmod-phillips.log"
PHILLIPS_CPU_HOURS = 11767.9883


def run(*command, **options):
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True, **options)
    assert result.returncode == 0, f"{command}\n{result.stdout[-6000:]}\n{result.stderr[-6000:]}"
    return result.stdout


def make_debs(archive, folder):
    run(CHECKOUT / "packaging/make-debs", archive, folder)
    return {name: next(folder.glob(f"{name}_*.deb")) for name in PACKAGES}


def unpack_source(archive, folder):
    run("tar", "-C", folder, "-xf", archive)
    return next(folder.glob("quipu-*"))


def deb_files(deb):
    """Without folders, and with /lib, where Debian 12 keeps its units, spelt as the /usr/lib that it is."""
    names = run("sh", "-c", 'dpkg-deb --fsys-tarfile "$0" | tar -t', deb).splitlines()
    return {"/usr" * name.startswith("./lib/") + name[1:] for name in names if not name.endswith("/")}
