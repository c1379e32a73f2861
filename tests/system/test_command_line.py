"""Help, wrong usage and settings."""

import pytest

from harness.sacct import job

COMMANDS = ["import jobs", "import people", "usage", "jobs", "job", "serve", "demo", "db", "scan", "backtest"]


def test_help_lists_the_commands(module_site):
    text = module_site.run("--help").stdout
    assert [command for command in COMMANDS if f"\n  {command} " not in text] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_each_commands_help_has_an_example(module_site, command):
    _, _, examples = module_site.run(*command.split(), "--help").stdout.partition("Example")
    assert f"quipu {command}" in examples


@pytest.mark.parametrize(
    "line",
    ["", "dance", "import", "import jobs", "import jobs x --date-order=ymd", "usage --colour", "usage extra",
     "usage --by", "job", "db", "db drop", "serve --port=http"],
)  # fmt: skip
def test_wrong_usage_exits_2_and_writes_only_to_stderr(module_site, line):
    result = module_site.run(*line.split(), status=2)
    assert result.stderr and not result.stdout


def test_output_that_cannot_be_written_is_a_failure(site):
    site.load([job(1)])
    assert site.execute(["sh", "-c", '"$@" > /dev/full', "sh", *site.command("usage")], status=1).stderr


def test_a_change_whose_summary_cannot_be_written_is_no_failure(site):
    def run(*arguments):
        return site.execute(["sh", "-c", '"$@" > /dev/full', "sh", *site.command(*arguments)], status=0).stderr

    assert "the change is stored" in run("import", "jobs", site.write([job(1, Cluster="c")]))
    assert site.total()["jobs_submitted"] == 1
    assert "the change is stored" in run("db", "forget", "--cluster=c")
    assert site.total()["jobs_submitted"] == 0


def test_settings_come_from_the_option_on_either_side_before_the_environment(site, other_site):
    site.load([job(1, NCPUS=1)])
    other_site.load([job(1, NCPUS=2)])

    def cpu_hours(*arguments):
        command = [site.binary, *arguments, "--format=json"]
        return site.execute(command, env={"QUIPU_CONFIG": str(other_site.config)}).json["total"]["cpu_hours"]

    assert cpu_hours("usage") == 2
    assert cpu_hours("--config", site.config, "usage") == 1
    assert cpu_hours("usage", f"--config={site.config}") == 1


def test_a_settings_file_that_was_asked_for_must_exist(site):
    site.config.unlink()
    assert str(site.config) in site.run("usage", status=1).stderr


@pytest.mark.parametrize(
    "settings, words",
    [
        ({"site": {"timezome": "UTC"}}, ["timezome", "timezone"]),
        ({"access": {"admin": "ada"}}, ["admins"]),
        ({"acess": {"admins": "ada"}}, ["acess", "access"]),
        ({"site": {"timezone": "Europe/Atlantis"}}, ["Europe/Atlantis"]),
        ({"site": {"language": "tlh"}}, ["tlh", "pt-BR"]),
        ({"site": {"groups": "teams"}}, ["teams", "people"]),
    ],
    ids=str,
)
def test_a_bad_setting_is_an_error_that_names_what_would_do(site, settings, words):
    site.configure(**settings)
    message = site.run("db", "migrate", status=1).stderr
    assert all(word in message for word in words), message


def test_a_password_in_the_settings_is_refused_and_not_repeated(site, postgres):
    site.configure(database={"url": postgres.url(site.database) + " password=hunter2"})
    message = site.run("db", "migrate", status=1).stderr
    assert "passfile" in message and "hunter2" not in message


@pytest.mark.parametrize("ending", [b"\r\n", b"\r"], ids=ascii)
def test_settings_saved_on_other_systems_are_read(site, ending):
    site.load([job(1)])
    site.config.write_bytes((b"\xef\xbb\xbf# ours\n" + site.config.read_bytes()).replace(b"\n", ending))
    assert site.total()["cpu_hours"] == 4


def test_the_sites_name_and_language_reach_the_pages(site):
    site.configure(site={"name": "Výpočty; 2", "language": "cs"})
    site.run("db", "migrate")
    described = site.serve().json("me")["site"]
    assert (described["name"], described["language"], described["timezone"]) == ("Výpočty; 2", "cs", "UTC")


@pytest.mark.parametrize("line, nearest", [("usge", "usage"), ("db stpo", "db stop")])
def test_an_unknown_command_names_the_nearest(module_site, line, nearest):
    assert f"did you mean {nearest}?" in module_site.run(*line.split(), status=2).stderr


def test_an_option_given_twice_is_refused_and_not_silently_dropped(module_site):
    assert "--user" in module_site.run("usage", "--user=ada", "--user=bo", status=2).stderr


def test_an_options_value_keeps_its_bytes_in_any_locale(site):
    site.load([job(1, JobName="výpočet"), job(2)])
    rows = site.run("jobs", "--name=výpočet", "--format=json", env={"LC_ALL": "C"}).json["rows"]
    assert [row["name"] for row in rows] == ["výpočet"]
