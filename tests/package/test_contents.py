"""What the source archive and the .deb files hold."""

import json
import re
import shutil
import subprocess

from harness.paths import CHECKOUT
from programs import deb_files, run

UNITS = "/usr/lib/systemd/system"


def test_lintian_has_no_error_and_no_warning(debs):
    run("lintian", "--allow-root", "--fail-on", "error,warning", *debs.values())


def test_each_package_has_its_files(debs):
    def without_manuals(name):
        return {path for path in deb_files(debs[name]) if not re.match("/usr/share/(doc|man)/", path)}

    assert without_manuals("quipu") == {
        "/etc/quipu/quipu.ini",
        "/usr/bin/quipu",
        f"{UNITS}/quipu.service",
        f"{UNITS}/quipu-database.service",
        f"{UNITS}/quipu-storage.service",
        f"{UNITS}/quipu-storage.timer",
        "/usr/lib/sysusers.d/quipu.conf",
        "/usr/share/bash-completion/completions/quipu",
        "/usr/share/quipu/quipu.ini",
        "/usr/share/quipu/read-storage",
        "/usr/share/quipu/remote-database.conf",
    }
    units = {f"{UNITS}/quipu-collect{ending}" for ending in (".service", ".timer", "@.service", "@.timer")}
    assert without_manuals("quipu-collector") == {"/usr/bin/quipu-collect", *units}
    app = {path.relative_to(CHECKOUT) for path in (CHECKOUT / "ood-app").rglob("*") if path.is_file()}
    assert without_manuals("quipu-ondemand") == {f"/usr/share/quipu/{path}" for path in [*app, "ondemand-links"]}


def test_only_the_collector_depends_on_slurm(debs):
    needs_slurm = [name for name, deb in debs.items() if "slurm" in run("dpkg-deb", "--field", deb, "Depends")]
    assert needs_slurm == ["quipu-collector"]


def test_systemd_finds_no_fault_in_the_units(unpacked, new_folder):
    root = new_folder("units")
    shutil.copytree(unpacked / "usr/bin", root / "usr/bin")
    shutil.copytree(unpacked / "usr/share/quipu", root / "usr/share/quipu")
    # The machine's own units are there for ours to refer to.
    shutil.copytree("/lib/systemd/system", root / UNITS[1:], symlinks=True)
    units = [shutil.copy(unit, root / UNITS[1:]) for unit in unpacked.rglob("systemd/system/*")]
    drop_ins = root / "etc/systemd/system/quipu.service.d"
    drop_ins.mkdir(parents=True)
    shutil.copy(unpacked / "usr/share/quipu/remote-database.conf", drop_ins)
    result = subprocess.run(["systemd-analyze", "verify", "--man=no", f"--root={root}", *units],
                            capture_output=True, text=True)
    # A misspelt setting is only a warning.
    assert (len(units), result.returncode, re.findall(".*quipu[-.](?!package).*", result.stderr)) == (8, 0, [])


def test_the_services_are_sandboxed_but_for_the_one_that_runs_the_quota_tools(unpacked):
    for unit in unpacked.rglob("systemd/system/*.service"):
        if unit.name != "quipu-storage.service":
            # An exposure of 2.0, on systemd's scale to 10.
            run("systemd-analyze", "security", "--offline=yes", "--threshold=20", unit)


def test_the_settings_file_shows_every_key_with_a_value_that_is_accepted(unpacked, tmp_path):
    text = re.sub(r"^#(\w+ =)", r"\1", (unpacked / "etc/quipu/quipu.ini").read_text(), flags=re.M)
    shown = {f"[{section}] {key}" for section, body in re.findall(r"^\[(\w+)\]$(.*?)(?=^\[|\Z)", text, re.M | re.S)
             for key in re.findall(r"^(\w+) =", body, re.M)}
    assert shown == set(re.findall(r'\{"(\[\w+\] \w+)"', (CHECKOUT / "core/base/settings.c").read_text()))

    (tmp_path / "quipu.ini").write_text(text)
    assert "no server to run" in run(unpacked / "usr/bin/quipu", "db", "run", "--config", tmp_path / "quipu.ini")


def test_the_settings_file_sets_nothing_as_it_comes(unpacked):
    assert not re.findall(r"^[^#\[\n].*", (unpacked / "etc/quipu/quipu.ini").read_text(), re.M)


def test_the_bundled_libraries_come_with_their_licences(unpacked):
    libraries = json.loads((CHECKOUT / "package.json").read_text())["dependencies"]
    del libraries["esbuild"]
    for file in ("copyright", "front-end-licences.txt"):
        text = (unpacked / "usr/share/doc/quipu" / file).read_text()
        assert all(f"\n{name} {version}\n" in "\n" + text for name, version in libraries.items())
        assert text.count("Permission is hereby granted") >= len(libraries)


def test_the_source_archive_is_the_same_each_time(archive, tmp_path):
    run(CHECKOUT / "packaging/make-source", tmp_path)
    assert (tmp_path / archive.name).read_bytes() == archive.read_bytes()
    assert not re.findall(r".*/(?:node_modules|build|\.git)/.*", run("tar", "-tf", archive))
