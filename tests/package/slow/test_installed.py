"""The .deb files on a booted machine that has neither the checkout nor build tools. It follows docs/install.md."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from harness.paths import CHECKOUT, reference
from machine import Machine, bootstrap, download, wait_for
from programs import PACKAGES, PHILLIPS, PHILLIPS_CPU_HOURS, make_debs, run, unpack_source

BASE = CHECKOUT / "build/debian-root"
SETTINGS = "/etc/quipu/quipu.ini"
PSQL = "psql -XAt -h /var/lib/quipu/postgres -U quipu"
APP = "/var/www/ood/apps/sys/usage"
WIDGET = "/etc/ood/config/apps/dashboard/views/widgets/_usage.html.erb"
STAGED = "/var/lib/ondemand-nginx/config/apps/sys/usage.conf"


def follow(machine, page, heading):
    """Does what a section of the manual shows: its shell commands, and its settings."""
    text = (CHECKOUT / "docs" / page).read_text()
    section = re.search(rf"^#+ {re.escape(heading)}.*?(?=^##|\Z)", text, re.M | re.S)[0]
    blocks = re.findall(r"^```(sh|ini)\n(.*?)^```", section, re.M | re.S)
    assert blocks
    for language, block in blocks:
        if language == "ini":
            machine.write(SETTINGS, machine.path(SETTINGS).read_text() + block)
        else:
            machine.run(block)


@pytest.fixture(scope="module")
def machine(debs, new_folder):
    log = reference(PHILLIPS)
    if os.geteuid() != 0:
        pytest.skip("booting a machine needs root")
    bootstrap(BASE)
    download(BASE, debs.values(), ["slurmctld", "slurmdbd", "slurm-client", "mariadb-server"])
    root = new_folder("machine") / "root"
    run("cp", "--archive", "--reflink=auto", BASE, root)
    machine = Machine(root)
    for file in [*debs.values(), Path(__file__).with_name("slurm.sh")]:
        shutil.copy(file, machine.path("/root"))
    shutil.copy(log, machine.path("/root/slurm.log"))
    try:
        machine.boot()
        machine.run("useradd ada; useradd bo; bash slurm.sh")
        for heading in ("1.", "2.", "3.", "Coming from Open XDMoD"):
            follow(machine, "install.md", heading)
        yield machine
    finally:
        machine.power_off()


def ask(machine, path, user="ada"):
    """Waits for a service that is starting."""
    script = f"sudo -u {user} curl --silent --fail --unix-socket /run/quipu/api.sock http://localhost/api/v1/{path}"
    return json.loads(wait_for(lambda: machine.attempt(script).stdout, f"the service to answer {path}"))


def assert_serves_the_total(machine):
    assert ask(machine, "usage")["total"]["cpu_hours"] == pytest.approx(PHILLIPS_CPU_HOURS, abs=0.00005)


def server_cgroup(machine):
    return machine.run("cat /proc/$(head -1 /var/lib/quipu/postgres/postmaster.pid)/cgroup")


def assert_all_is_well(machine):
    assert_serves_the_total(machine)
    assert "/quipu-database.service" in server_cgroup(machine)
    machine.run("systemctl is-active quipu-collect.timer; systemctl start quipu-collect.service")
    follow(machine, "install.md", "4.")


def test_the_guide_leads_to_the_total_without_build_tools(machine):
    assert machine.run("command -v cc gcc cmake make node npm git || true") == ""
    assert_all_is_well(machine)


def test_a_user_sees_only_their_own_and_cannot_open_the_database(machine):
    assert not json.loads(machine.run("sudo -u bo quipu usage --format json"))["total"]["cpu_hours"]
    assert "Permission denied" in machine.attempt(f"sudo -u bo {PSQL} -c 'SELECT 1'").stderr


def test_the_service_makes_a_users_report_in_its_sandbox_with_the_packages_font(machine):
    for kind in ("pdf", "xlsx", "md"):
        machine.run(f"cd /tmp; sudo -u ada quipu report --language cs --format {kind} --output - > /root/report.{kind}")
    assert "Lato" in run("pdffonts", machine.path("/root/report.pdf"))
    assert all(machine.path(f"/root/report.{kind}").read_bytes().startswith(b"PK") for kind in ("xlsx", "md"))


def test_a_user_makes_no_database_of_their_own_and_finds_no_problem(machine):
    machine.run("install -d -o bo /home/bo; install -m 644 slurm.log /home/bo")
    assert "use sudo" in machine.attempt("sudo -iu bo quipu import jobs slurm.log").stderr
    machine.run("sudo -iu bo quipu doctor; test ! -e /home/bo/.local")


def test_doctor_names_site_files_that_the_sandbox_hides(machine):
    settings = machine.path(SETTINGS).read_text()
    machine.write(SETTINGS, f"{settings}[site]\ncontent = /home/site\n")
    try:
        machine.run("mkdir /home/site; systemctl restart quipu")
        ask(machine, "me")
        assert "the service cannot read /home/site" in machine.attempt("quipu doctor").stdout
    finally:
        machine.write(SETTINGS, settings)
        machine.run("systemctl restart quipu")


def test_a_further_cluster_has_units_of_its_own(machine):
    machine.run("cp /etc/slurm/slurm.conf /etc/slurm/other.conf")
    follow(machine, "reference/packages.md", "Several clusters")
    machine.run("systemctl start quipu-collect@other.service quipu-collect.service; rm /etc/slurm/other.conf")
    assert machine.attempt("systemctl restart quipu-collect@other.service").returncode != 0
    machine.run("systemctl disable --now quipu-collect@other.timer")
    machine.run("systemctl restart quipu-collect.service; cp /etc/slurm/slurm.conf /etc/slurm/other.conf")


def test_a_line_in_a_list_and_the_timer_give_daily_storage(machine):
    machine.run("mount -t tmpfs -o size=8M tmpfs /srv; head -c 1M /dev/zero >/srv/file")
    machine.write("/etc/quipu/storage.conf", "df data /srv\n")
    machine.run("systemctl enable --now quipu-storage.timer; systemctl start quipu-storage.service")
    stored = machine.run(f"{PSQL} -c \"SELECT used, soft_limit FROM storage_reading WHERE measure = 'bytes'\"")
    assert stored == f"{2**20}|{8 * 2**20}"
    machine.run("systemctl is-active quipu-storage.timer; systemctl disable --now quipu-storage.timer; umount /srv")


def test_the_sandboxed_collector_reads_slurm(machine):
    machine.run("sudo -u ada sbatch --chdir=/tmp --begin=now+30days --job-name=later --wrap true")
    # A start that finds the timer's run under way only joins it, and that one may have read the queue already.
    machine.run("systemctl start quipu-collect.service; systemctl start quipu-collect.service")
    assert {job["name"] for job in ask(machine, "queue")["rows"]} == {"waits", "later"}


def test_the_inner_port_is_hidden(machine):
    def listeners(process):
        return {line.split()[1] for line in machine.run(f"cat /proc/{process}/net/tcp").splitlines() if " 0A " in line}

    ask(machine, "me")
    inner = listeners(machine.run("systemctl show --value --property MainPID quipu"))
    assert len(inner) == 1 and not inner & listeners(1)


def test_the_app_is_where_ondemand_will_find_it(machine):
    machine.run(f"sudo -u bo cat {APP}/manifest.yml {APP}/app.js {APP}/public/widget.js {WIDGET} {STAGED}")


def test_ondemand_is_asked_to_stage_the_app_and_doctor_follows_the_links(machine):
    """OnDemand has no Debian package in Debian's archive, so a script stands in for its program."""
    stage = "/opt/ood/nginx_stage/sbin/update_nginx_stage"
    machine.write(stage, f'#!/bin/sh\necho "location $*" >{STAGED}\n')
    machine.run(f"chmod +x {stage}; mkdir /var/www/ood/apps/sys/dashboard")
    assert "Initialize App" in machine.attempt("quipu doctor").stdout
    machine.run("dpkg --install quipu-ondemand_*.deb")
    assert machine.run(f"cat {STAGED}") == "location --quiet"
    assert "the app is at /pun/sys/usage" in machine.run("quipu doctor")


def test_a_sites_own_widget_outlives_the_package(machine):
    machine.run(f"rm {WIDGET}; echo ours >{WIDGET}; dpkg --install quipu-ondemand_*.deb; dpkg --purge quipu-ondemand")
    assert machine.run(f"cat {WIDGET}") == "ours"
    machine.run(f"rm {WIDGET}; dpkg --install quipu-ondemand_*.deb")


def test_roots_import_starts_the_database_as_its_unit(machine):
    machine.run("systemctl stop quipu-collect.timer quipu-database; quipu import jobs slurm.log")
    assert "/quipu-database.service" in server_cgroup(machine)
    machine.run("systemctl start quipu quipu-collect.timer")
    assert_all_is_well(machine)


def test_the_unit_takes_over_a_server_that_was_started_by_hand(machine):
    machine.run("systemctl stop quipu-collect.timer quipu-database; sudo -u quipu quipu db migrate")
    assert "/quipu-database.service" not in server_cgroup(machine)
    machine.run("systemctl start quipu quipu-collect.timer")
    assert_all_is_well(machine)


def test_a_database_that_is_killed_comes_back(machine):
    machine.run("systemctl stop 'quipu-collect*.timer' 'quipu-collect*.service'")
    machine.run("systemctl kill --signal KILL quipu-database")
    assert_serves_the_total(machine)
    machine.run("systemctl start quipu-collect.timer")
    assert_all_is_well(machine)


@pytest.mark.parametrize("cut", [False, True], ids=["reboot", "power cut"])
def test_everything_starts_at_boot(machine, cut):
    machine.power_off(cut)
    machine.boot()
    assert_serves_the_total(machine)
    machine.run("bash slurm.sh")
    assert_all_is_well(machine)


def test_a_database_over_tcp_needs_the_drop_in_and_no_private_server(machine):
    settings = machine.path(SETTINGS).read_text()
    machine.run("""
        systemctl stop quipu-collect.timer quipu-database
        sudo -u postgres quipu db roles >pgpass
        install -o quipu -g quipu -m 600 pgpass /etc/quipu/pgpass""")
    url = "host=127.0.0.1 dbname=quipu user=quipu_writer passfile=/etc/quipu/pgpass"
    machine.write(SETTINGS, f"{settings}[database]\nurl = {url}\n")
    try:
        machine.run("quipu import jobs slurm.log; systemctl start quipu quipu-collect.service")
        health = "curl -so /dev/null -w '%{http_code}' --unix-socket /run/quipu/api.sock http://localhost/healthz"
        wait_for(lambda: machine.attempt(health).stdout == "503", "the service to miss its database")
        follow(machine, "reference/packages.md", "A remote database")
        assert_serves_the_total(machine)
        assert not machine.path("/var/lib/quipu/postgres/postmaster.pid").exists()
    finally:
        machine.write(SETTINGS, settings)
        machine.run("systemctl revert quipu; systemctl restart quipu quipu-collect.timer")


def test_removal_keeps_the_data_and_the_settings(machine):
    settings = machine.path(SETTINGS).read_text()
    machine.run(f"systemctl start quipu-collect@other.timer; apt-get remove {' '.join(PACKAGES)}")
    assert machine.attempt("systemctl is-active quipu-collect@other.timer").stdout == "inactive\n"
    wait_for(lambda: machine.attempt("pgrep --uid quipu").returncode == 1, "the account's processes to end")
    assert not any(os.path.lexists(machine.path(path)) for path in (APP, WIDGET, STAGED, "/usr/bin/quipu"))
    follow(machine, "install.md", "1.")
    assert machine.path(SETTINGS).read_text() == settings
    assert_all_is_well(machine)


def test_purging_keeps_the_data(machine):
    assert "stays in /var/lib/quipu" in machine.run(f"apt-get purge {' '.join(PACKAGES)}")
    assert not machine.path(SETTINGS).exists()
    for heading in ("1.", "2.", "3."):
        follow(machine, "install.md", heading)
    assert_all_is_well(machine)


def test_an_upgrade_keeps_the_settings_and_migrates(machine, archive, new_folder):
    folder = new_folder("next")
    source = unpack_source(archive, folder)
    (source / "sql/migrations/9999_next.sql").write_text("CREATE TABLE from_the_next_release ();\n")
    version = source.name.removeprefix("quipu-")
    for file in (source / "CMakeLists.txt", source / "debian/changelog"):
        file.write_text(file.read_text().replace(version, "99.0.0"))
    run("tar", "-C", folder, "-czf", folder / "next.tar.gz", source.name)
    make_debs(folder / "next.tar.gz", machine.path("/root/next"))

    settings = machine.path(SETTINGS).read_text()
    machine.run("apt-get install ./next/quipu_*.deb ./next/quipu-collector_*.deb ./next/quipu-ondemand_*.deb")
    assert machine.run("quipu --version") == "quipu 99.0.0"
    machine.run(f"{PSQL} -c 'TABLE from_the_next_release'; test -e {APP}/app.js -a -e {STAGED}")
    assert machine.path(SETTINGS).read_text() == settings
    assert_all_is_well(machine)
