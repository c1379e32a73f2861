"""The site's Markdown on its partitions."""

import pytest

from harness.sacct import job
from harness.saved_cluster import load, partition


@pytest.fixture
def content(site):
    """Writes a file of the site's content folder."""
    folder = site.folder / "content"
    folder.mkdir()
    site.configure(site={"content": "content", "language": "pt-BR"})
    load(site, partition("short-cpu") + partition("long-gpu"))

    def write(name, text):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)

    return write


def problems(site):
    return [tuple(row.values()) for row in site.run("status", "--format=json").json["problems"]]


def test_it_is_picked_up_by_language_and_cluster_without_a_restart(site, content):
    service = site.serve()

    def shown(language):
        prose = service.json("partitions/short-cpu", "nobody", language=language)["prose"]
        return prose and (prose["html"], prose["language"])

    assert shown("cs") is None
    content("partitions/short-cpu.md", "padrão")
    content("partitions/short-cpu.en.md", "English")
    assert [shown("en"), shown("cs")] == [("<p>English</p>\n", "en"), ("<p>padrão</p>\n", "pt-BR")]
    content("partitions/Short-CPU.CS.MD", "\ufeffčesky\r\n")
    content("partitions/elsewhere/short-cpu.md", "another cluster's")
    assert shown("cs") == ("<p>česky</p>\n", "cs")
    content("partitions/c/short-cpu.pt_br.md", "só aqui")
    assert shown("pt-BR") == ("<p>só aqui</p>\n", "pt-BR")


def test_it_has_tables_and_low_headings_and_no_script(site, content):
    harmful = "<script>x</script>\n\n[l](javascript:x) <img onerror=x>"
    content("partitions.md", "# Top\n## Next\n\n|a|\n|-|\n|1|\n\n" + harmful)
    html = site.run("partitions", "--format=json").json["prose"]["html"]
    assert "<h3>Top</h3>\n<h4>Next</h4>" in html and "<td>1</td>" in html
    assert not any(word in html for word in ("script", "onerror", "<img"))


def test_prose_that_names_a_missing_partition_is_reported_to_admins(site, content):
    site.load([job(1, Partition="old-gpu")])
    content("partitions.md", "Use `short-cpu`.\n\nAs filas bigmen e highmem são\nespeciais, como old-gpu era.")
    content("partitions/bigmem.cs.md", "Fronta `bigmem`.")
    content("partitions/old-gpu.md", "The partition old-gpu is gone.")
    assert problems(site) == [
        ("partitions.md", 3, "unknown_partition", "bigmen"),
        ("partitions.md", 3, "unknown_partition", "highmem"),
        ("partitions.md", 4, "retired_partition", "old-gpu"),
        ("partitions/bigmem.cs.md", None, "unknown_partition", "bigmem"),
    ]
    assert "partitions.md:3: the partition highmem does not exist" in site.run("partitions").stdout
    assert site.serve().json("partitions", "nobody")["problems"] == []


@pytest.mark.parametrize(
    "name, text, cause",
    [
        ("partitions.md", b"padr\xe3o", "UTF-8"),
        ("partitions.md", "x" * (256 * 1024 + 1), "256 KiB"),
        ("gpu-types.csv", "kind,label\na100,big\n", '"type"'),
    ],
    ids=["encoding", "size", "header"],
)
def test_a_file_that_cannot_be_used_is_reported_and_the_page_still_answers(site, content, name, text, cause):
    content(name, text)
    ((file, _, kind, subject),) = problems(site)
    assert (file, kind) == (name, "unreadable") and cause in subject
    assert len(site.run("partitions", "--format=json").json["rows"]) == 2
