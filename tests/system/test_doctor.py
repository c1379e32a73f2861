"""quipu doctor: a sound site has no problem, and each fault is named by its own check. Slurm's are in tests/slurm."""

import os
import shutil
import signal
from pathlib import Path

import pytest

from harness.doctor import examine, problems, states
from harness.paths import CHECKOUT
from harness.process import command_as
from harness.sacct import job
from harness.saved_cluster import ago, config, load, node, partition
from harness.service import Service

APP = "var/www/ood/apps/sys/usage"
STAGED = "var/lib/ondemand-nginx/config/apps/sys/usage.conf"
STAGE_SETTINGS = "etc/ood/config/nginx_stage.yml"


def put(site, name, text):
    (site.folder / name).parent.mkdir(parents=True, exist_ok=True)
    site.write(text, name)


def recent_job(number=1, **span):
    return job(number, Cluster="c", Submit=ago(**span), Start=ago(**span), End=None, Elapsed="00:01:00")


def read_gpus(site, tres):
    nodes = node("n1", "p", Gres="gpu:a100:4") + node("n2", "p", Gres="gpu:V100:4")
    load(site, config(AccountingStorageTRES=f"cpu,mem{tres}"), partition("p"), nodes)


@pytest.fixture
def sound(site):
    site.configure(site={"content": "content"})
    site.load([recent_job(hours=1)])
    read_gpus(site, ",gres/gpu,gres/gpu:a100,gres/gpu:v100")
    put(site, "content/partitions/p.md", "The partition `p`.")
    put(site, "var/www/ood/apps/sys/dashboard/manifest.yml", "name: Home Page")
    shutil.copytree(CHECKOUT / "ood-app", site.folder / APP, copy_function=shutil.copyfile)
    put(site, STAGED, "location ~ ^/pun/sys/usage(/.*|$) {}")
    put(site, STAGE_SETTINGS, f"pun_custom_env:\n  QUIPU_SOCKET: {site.socket}\n")
    site.serve()
    return site


def test_a_sound_site_has_no_problem(sound):
    found = states(examine(sound))
    assert found.pop("slurm") == "skipped"
    assert found == dict.fromkeys(
        ["settings", "database", "socket", "gpus", "data", "timezone", "ondemand", "site_files"], "ok"
    )


def chmod(name, mode):
    return lambda site: (site.folder / name).chmod(mode)


def remove(name):
    return lambda site: (site.folder / name).unlink()


def give_socket_away(site):
    site.execute(command_as("root", ["chown", "nobody", site.socket])["args"])


def serve_again(site, *program):
    site.services.pop().stop()
    site.services.append(Service([*program, *site.command("serve")[1:]], site.socket, site.folder / "again"))
    site.services[0].wait_until_listening()


def serve_another_version(site):
    version = site.run("--version").stdout.split()[1].encode()
    other = Path(shutil.copy(site.binary, site.folder))
    other.write_bytes(other.read_bytes().replace(version + b"\0", b"9" * len(version) + b"\0"))
    serve_again(site, other)


def serve_in_a_closed_folder(site):
    (site.folder / "closed").mkdir(0o700)
    site.socket = site.folder / "closed/api.sock"
    site.configure(server={"socket": site.socket})
    put(site, STAGE_SETTINGS, f"QUIPU_SOCKET: {site.socket}")
    serve_again(site, site.binary)


def hide_from_the_service(key, name):
    """The service gets a path that leads nowhere, as one into /home does in its sandbox."""

    def hide(site):
        put(site, "logo.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
        site.configure(site={key: f"hidden/{name}"})
        serve_again(site, site.binary)
        site.configure(site={key: name})

    return hide


def close_the_app(site, group):
    for command in (["chgrp", group], ["chmod", "750"]):
        site.execute([*command, site.folder / APP], user="root")


def age_the_data(site):
    site.run("db", "forget", "--cluster=c")
    site.load([recent_job(days=12)])


FAULTS = {
    "misspelt key": (lambda site: site.configure(site={"timzone": "UTC"}), "settings", "[site] timezone"),
    "misspelt zone": (lambda site: site.configure(site={"timezone": "Europe/Prauge"}), "settings", "Prauge"),
    "unknown admin": (lambda site: site.configure(access={"admins": "root, @stafff"}), "settings", "@stafff"),
    "open settings": (chmod("quipu.ini", 0o666), "settings", "anybody can edit"),
    "closed settings": (chmod("quipu.ini", 0o600), "settings", "o+rX"),
    "no database": (lambda site: site.configure(database={"url": f"host={site.folder}/no"}), "database", "url"),
    "stopped service": (lambda site: site.services.pop().stop(), "socket", "systemctl"),
    "killed service": (lambda site: site.services.pop().stop(signal.SIGKILL), "socket", "nothing answers"),
    "closed socket": (chmod("api.sock", 0o660), "socket", "mode 660"),
    "closed folder": (serve_in_a_closed_folder, "socket", "cannot pass through"),
    "another version": (serve_another_version, "socket", "is version 999"),
    "open folder": (chmod(".", 0o1777), "socket", "anybody can put"),
    "stranger's socket": (give_socket_away, "socket", "belongs to nobody"),
    "no GPU accounting": (lambda site: read_gpus(site, ""), "gpus", "lacks gres/gpu,gres/gpu:a100,gres/gpu:v100"),
    "no GPU type": (lambda site: read_gpus(site, ",gres/gpu,gres/gpu:a100"), "gpus", "lacks gres/gpu:v100"),
    "no jobs": (lambda site: site.run("db", "forget", "--cluster=c"), "data", "no jobs"),
    "old jobs": (age_the_data, "data", ago(days=12)[:7]),
    "failed import": (lambda site: site.refusal("JobID|User\n1|ada\n"), "data", "Submit"),
    "twins": (lambda site: site.load([{**recent_job(hours=1), "Cluster": "default"}]), "data", "count twice"),
    "no people": (lambda site: site.configure(site={"groups": "people"}), "data", "import people"),
    "changed zone": (lambda site: site.configure(site={"timezone": "Asia/Tokyo"}), "timezone", "db rebuild"),
    "future job": (lambda site: site.load([recent_job(2, hours=-3)]), "timezone", "--timezone"),
    "no app": (lambda site: shutil.rmtree(site.folder / APP), "ondemand", "not in"),
    "dotted app": (lambda site: (site.folder / APP).rename(site.folder / f"{APP}.bak"), "ondemand", "not in"),
    "no manifest": (remove(f"{APP}/manifest.yml"), "ondemand", "manifest.yml"),
    "closed app": (lambda site: close_the_app(site, "root"), "ondemand", "closed to users"),
    "not staged": (lambda site: put(site, STAGED, ""), "ondemand", "update_nginx_stage"),
    "socket not told": (remove(STAGE_SETTINGS), "ondemand", "pun_custom_env"),
    "drifted prose": (lambda site: put(site, "content/partitions.md", "\n--partition=fat"), "site_files", "md:2"),
    "closed prose": (chmod("content/partitions/p.md", 0o600), "site_files", "p.md is closed"),
    "bad logo": (lambda site: site.configure(site={"logo": "quipu.ini"}), "site_files", "[site] logo"),
    "hidden logo": (hide_from_the_service("logo", "logo.svg"), "site_files", "service cannot show"),
    "hidden content": (hide_from_the_service("content", "content"), "site_files", "service cannot read"),
    "no content": (lambda site: shutil.rmtree(site.folder / "content"), "site_files", "No such file"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_by_its_check_and_by_no_other(sound, fault):
    cause, check, words = FAULTS[fault]
    cause(sound)
    os.utime(sound.config, (0, 0))
    found = problems(examine(sound))
    assert list(found) == [check] and words in found[check], found


def test_settings_that_the_service_has_not_read_are_named(sound):
    later = sound.socket.stat().st_mtime + 1
    os.utime(sound.config, (later, later))
    assert "has changed since the service started systemctl restart" in problems(examine(sound))["socket"]


def test_a_service_that_cannot_look_up_users_is_named(sound):
    sound.run("db", "forget", "--cluster=c")
    sound.load([{**recent_job(hours=1), "User": "daemon"}])
    assert problems(examine(sound, user="root")) == {}
    accounts = [f"NSS_WRAPPER_PASSWD={sound.write('root:x:0:0::/:/bin/sh')}", "NSS_WRAPPER_GROUP=/etc/group"]
    wrapper = ["LD_PRELOAD=libnss_wrapper.so", "NSS_WRAPPER_DISABLE_DEEPBIND=1"]
    serve_again(sound, "env", *accounts, *wrapper, "ASAN_OPTIONS=verify_asan_link_order=0", sound.binary)
    assert "knows daemon only as 1," in problems(examine(sound, user="root"))["socket"]


def test_an_app_for_one_group_is_no_problem(sound):
    close_the_app(sound, "daemon")
    assert "/pun/sys/usage, for one group" in str(examine(sound))
    assert problems(examine(sound)) == {}


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_the_collectors_environment_file_is_read_as_systemd_reads_it(site, end):
    site.write(end.join(["# one", "; two", "", "SLURM_CONF='/no where'", "OTHER=1"]), "collect.env")
    program = Path(shutil.copy(site.binary, site.folder))
    site.write('#!/bin/sh\necho "[$SLURM_CONF] [$OTHER]"', "quipu-collect").chmod(0o755)
    assert site.execute([program, "--config", site.config, "collect"]).stdout == "[/no where] [1]\n"


@pytest.mark.parametrize("line", ["export SLURM_CONF=/x", "SLURM_CONF", "SLURM_CONF='/x"])
def test_a_faulty_environment_file_of_the_collector_is_named(sound, line):
    put(sound, "collect.env", line)
    assert "collect.env: " in problems(examine(sound))["slurm"]
    assert "NAME=VALUE" in sound.run("collect", status=1).stderr


@pytest.mark.parametrize(
    "statement, check, words",
    [
        ("DELETE FROM migration WHERE version > 1", "database", "quipu db migrate"),
        ("DELETE FROM migration WHERE version > 1", "socket", "the service answers: "),
        ("INSERT INTO migration VALUES (9999)", "database", "upgrade Quipu"),
        ("INSERT INTO source_status VALUES ('collector', 'c', now() - interval '1 h')", "data", "quipu-collect.timer"),
    ],
    ids=["behind", "service", "ahead", "late"],
)
def test_a_fault_in_the_database_is_named(sound, postgres, statement, check, words):
    postgres.sql(statement, database=sound.database)
    assert words in problems(examine(sound))[check]


def test_a_user_is_not_told_that_a_database_closed_to_them_is_a_problem(sound):
    assert problems(examine(sound, user="nobody")) == {}


def test_a_role_that_may_not_read_a_table_is_named(sound, postgres):
    role = f"reader_{sound.database}"
    grants = f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO {role}", f"REVOKE SELECT ON node_event FROM {role}"
    postgres.sql(f"CREATE ROLE {role} LOGIN", *grants, database=sound.database)
    sound.configure(database={"url": postgres.url(sound.database, role)})
    assert "node_event" in problems(examine(sound))["database"]


def test_a_database_in_another_encoding_is_named(site, postgres):
    postgres.sql(
        f"DROP DATABASE {site.database}", f"CREATE DATABASE {site.database} TEMPLATE template0 ENCODING LATIN1"
    )
    site.run("db", "migrate")
    assert "UTF8" in problems(examine(site))["database"]


def test_it_creates_no_database_and_prints_a_line_for_each_finding(private_site):
    lines = private_site.run("doctor", status=1).stdout.splitlines()
    assert [line.split()[:2] for line in lines[:3]] == [
        ["ok", "settings"],
        ["PROBLEM", "database"],
        ["PROBLEM", "socket"],
    ]
    assert "Fix: " in lines[2]
    assert not (private_site.folder / "data").exists()
