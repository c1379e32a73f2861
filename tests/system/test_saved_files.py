"""A file gives the same figures after an editor, Windows or a spreadsheet has saved it."""

import csv
import gzip
import io
import re

import pytest

from harness import sacct
from harness.figures import assert_has
from harness.paths import LAB, reference
from harness.sacct import job, on

BOM = b"\xef\xbb\xbf"
ISO_TIME = re.compile(r"^(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d:\d\d)$")


def windows(data):
    return data.replace(b"\n", b"\r\n")


EDITS = {
    "crlf": windows,
    "bom": lambda data: BOM + data,
    "notepad": lambda data: BOM + windows(data).rstrip(),
    "no final line break": lambda data: data.rstrip(b"\n"),
    "blank lines around": lambda data: b"\n" + data + b"\n\n",
    "trailing spaces": lambda data: data.replace(b"\n", b"  \n"),
    "compressed on windows": lambda data: gzip.compress(BOM + windows(data)),
}

ORIGINALS = {
    "lab text": lambda: LAB / "sacct-full-steps.psv",
    "lab json": lambda: LAB / "sacct.json",
    "xdmod": lambda: reference("sacct/xdmod-phillips.log"),
    "gcm": lambda: reference("sacct/gcm-multiple-multiline.txt"),
    "slurm2sql": lambda: reference("sacct/slurm2sql-1.txt"),
}


def lab_cells():
    """The lab's rows as a spreadsheet holds them. JobName is last, so it takes any further bars."""
    text = (LAB / "sacct-full-steps.psv").read_text().replace("two\nlines", "two\0lines")
    width = text.partition("\n")[0].count("|")
    return [line.replace("\0", "\n").split("|", width) for line in text.splitlines()]


def sheet(cells, dates=None, **dialect):
    out = io.StringIO()
    writer = csv.writer(out, **dialect)
    writer.writerows([ISO_TIME.sub(dates, cell) if dates else cell for cell in row] for row in cells)
    return out.getvalue()


SHEETS = {
    "commas": {},
    "semicolons": {"delimiter": ";"},
    "tabs": {"delimiter": "\t"},
    "all quoted": {"quoting": csv.QUOTE_ALL},
    "quoted with bars": {"quoting": csv.QUOTE_ALL, "delimiter": "|"},
    "space for T": {"dates": r"\1-\2-\3 \4:\5"},
    "day first": {"delimiter": ";", "dates": r"\3/\2/\1 \4:\5"},
    "day first with dots": {"delimiter": ";", "dates": r"\3.\2.\1 \4:\5"},
    "month first": {"dates": r"\2/\3/\1 \4:\5"},
}


@pytest.fixture(scope="module")
def lab_contents(module_site):
    module_site.load(LAB / "sacct-full-steps.psv")
    return module_site.contents()


@pytest.fixture(scope="module", params=ORIGINALS)
def original(request, open_site):
    path = ORIGINALS[request.param]()
    with open_site() as site:
        site.load(path)
        return path.read_bytes(), site.rollup()


@pytest.mark.parametrize("edit", EDITS)
def test_an_editors_changes_alter_no_figure(site, original, edit):
    data, rollup = original
    site.load(EDITS[edit](data))
    assert site.rollup() == rollup


@pytest.mark.parametrize("style", SHEETS)
def test_a_spreadsheets_export_gives_the_same_jobs(site, lab_contents, style):
    site.load(BOM + sheet(lab_cells(), **SHEETS[style]).encode())
    assert site.contents() == lab_contents


def test_a_carriage_return_is_not_part_of_the_last_field(site):
    site.load(windows(sacct.table([job(1)]).encode()))
    assert site.job(1)["job"]["name"] == "sim"


def test_a_spreadsheets_doubled_quotes_are_undone(site):
    site.load(sheet(sacct.cells([job(1, JobName='say "hi", twice')])))
    assert site.job(1)["job"]["name"] == 'say "hi", twice'


def test_a_quote_in_saccts_own_output_is_only_a_character(site):
    site.load([job(1, JobName='"open'), job(2, JobName='shut"')])
    assert sorted(row["name"] for row in site.jobs()) == ['"open', 'shut"']


def test_a_spreadsheets_empty_rows_and_short_hours_are_understood(site):
    cells = sacct.cells([job(1, Elapsed="1:00:00")])
    assert site.load(sheet(cells + [[""] * len(cells[0])] * 2))["rejected"] == 0
    assert site.total()["cpu_hours"] == 4


def test_dates_that_could_be_read_either_way_are_refused(site):
    assert "--date-order" in site.refusal(sheet(sacct.cells([job(1)]), dates=r"\3/\2/\1 \4:\5"))


@pytest.mark.parametrize("order, day", [("dmy", "2024-05-06"), ("mdy", "2024-06-05")])
def test_the_date_order_can_be_given(site, order, day):
    summary = site.load(sheet(sacct.cells([job(1)]), dates=r"\3/\2/\1 \4:\5"), "--date-order", order)
    assert_has(summary, first_day=day, last_day=day)


def test_a_later_day_above_twelve_settles_the_earlier_dates(site):
    site.load(sheet(sacct.cells([job(1), job(2, **on("2024-05-13"))]), dates=r"\3/\2/\1 \4:\5"))
    assert site.figure_by("cpu_hours", "day") == {"2024-05-06": 4, "2024-05-13": 4}


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_is_refused_by_name(site, encoding):
    assert "UTF-16" in site.refusal(("\ufeff" + sacct.table([job(1)])).encode(encoding))
