"""What a command says where a newcomer would otherwise be misled."""

import pytest

from harness import saved_cluster as slurm
from harness.paths import LAB
from harness.sacct import job


@pytest.mark.parametrize(
    "line, usage", [("help", "COMMAND"), ("help usage", "usage"), ("import help jobs", "import jobs")]
)
def test_help_is_also_a_word(module_site, line, usage):
    assert module_site.run(*line.split()).stdout.startswith(f"Usage: quipu {usage} ")


def test_an_import_without_its_kind_is_asked_for_one(module_site):
    assert "say what jobs.txt holds" in module_site.run("import", "jobs.txt", status=2).stderr


@pytest.mark.parametrize("kind", ["jobs", "storage", "people", "cluster"])
def test_a_folder_is_to_be_given_as_its_files(site, kind):
    (site.folder / "saved").mkdir()
    site.write([job(1)], "saved/jobs.txt")
    assert "FOLDER/*" in site.run("import", kind, site.folder / "saved", status=1).stderr


def test_rows_that_join_the_only_cluster_are_noted(site):
    site.load([job(1, Cluster="first")])
    assert any("went to the only one known" in note for note in site.load([job(2)])["notes"])
    assert not any("only one known" in note for note in site.load([job(3)], "--cluster=first")["notes"])


def test_old_saved_output_is_asked_for_its_date(site):
    def said(start):
        queue = slurm.squeue(slurm.running("1", "ada", START_TIME=start, TIME_LIMIT="5:00"))
        result = site.run("import", "cluster", site.write(queue))
        return result.stdout + result.stderr

    assert "give --date" in said(slurm.ago(days=5))
    assert "give --date" not in said(slurm.ago(minutes=6))


def test_a_people_file_tells_of_lost_letters_and_of_fewer_people(site):
    site.load_people("user,group,role\nada,cells,lead\nbo,cells,\n")
    path = site.folder / "windows.csv"
    path.write_bytes("user,name,group\nbo,Bo Novák,cells\n".encode("cp1250"))
    said = site.run("import", "people", path).stderr
    assert "save the file as UTF-8" in said and "which had people 2, groups 1, leads 1" in said


def test_usage_and_the_report_name_the_days_that_the_data_covers(site):
    site.load([job(1)])
    assert "All time, 20" in site.run("usage").stdout
    assert "the data covers" in site.run("usage", "--period=2001").stdout
    assert "the data covers" in site.run("report", "--period=2001", "--format=json").stderr
    assert "the data covers" not in site.run("report", "--format=json").stderr


def test_a_job_says_what_became_of_it(site):
    site.load([job(123456, State="OUT_OF_MEMORY")])
    text = site.run("job", 123456).stdout
    assert "needed more memory than it had" in text and "123,456" not in text


def test_a_partitions_limits_read_as_amounts(site):
    site.run("import", "cluster", LAB / "scontrol-partition.txt")
    text = site.run("partition", "short-cpu").stdout
    assert "432,000" not in text and "5 d" in text and "Most memory for each CPU: 4" in text


def test_a_csv_is_named_after_what_was_asked(site):
    site.load([job(1)])
    reply = site.serve().get("usage", format="csv", by="user,day", period="2024", user='a"\r/b')
    assert reply.headers["content-disposition"] == 'attachment; filename="usage_a---b_user-day_2024.csv"'
