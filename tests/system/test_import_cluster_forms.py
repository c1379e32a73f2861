"""`quipu import cluster` on files as people save them, damage them, or mistake them."""

import csv
import gzip
import io
import random

import pytest

from harness.paths import LAB
from harness.stored_cluster import ADVISED, StoredCluster

BLOCKS = [(ADVISED / f"{name}.txt").read_text() for name in ("config", "partitions", "nodes", "reservations")]
NAMES = "associations", "coordinators", "users", "qos", "queue", "shares"
TABLES = [(ADVISED / f"{name}.txt").read_text() for name in NAMES]
_, PARTITIONS, NODES, _ = BLOCKS
ASSOCIATIONS, COORDINATORS, _, QOS, QUEUE, _ = TABLES


@pytest.fixture(scope="module")
def whole(module_site, postgres):
    """A site that has the files as they were saved. Each test leaves it so."""
    cluster = StoredCluster(module_site, postgres)
    cluster.load(*BLOCKS, *TABLES)
    cluster.expected = cluster.tables()
    return cluster


@pytest.fixture
def stored(site, postgres):
    return StoredCluster(site, postgres)


def cells(text):
    return [line.split("|") for line in text.splitlines()]


def joined(rows, delimiter="|", end=""):
    return "".join(delimiter.join(row) + end + "\n" for row in rows)


def spreadsheet(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def reordered(text, seed):
    rows = cells(text)
    order = random.Random(seed).sample(range(len(rows[0])), len(rows[0]))
    return joined([row[place] for place in order] for row in rows)


ANY_FORM = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "session": lambda text: f"Monday\n[root@login ~]# sacctmgr -P show x Account,User,JOBID\n{text}root@login:~# ",
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "fenced": lambda text: f"```\n{text}```\n",
    "twice": lambda text: text + text,
}
TABLE_FORM = {
    "trailing bar": lambda text: joined(cells(text), end="|"),
    "other delimiter": lambda text: joined(cells(text), "^|^"),
    "header case": lambda text: text.split("\n", 1)[0].swapcase() + "\n" + text.split("\n", 1)[1],
    "padded": lambda text: joined(cells(text), "   |"),
    "csv": lambda text: spreadsheet([["Saved in May"], [], *cells(text)]),
    "semicolons": lambda text: spreadsheet(cells(text), delimiter=";", quoting=csv.QUOTE_ALL),
    "one cell a line": lambda text: spreadsheet([line] for line in text.splitlines()),
    "split at commas": lambda text: "".join(line + "," * (12 - line.count(",")) + "\n" for line in text.splitlines()),
    **{f"order {seed}": lambda text, seed=seed: reordered(text, seed) for seed in range(3)},
}


@pytest.mark.parametrize("form", [*ANY_FORM, *TABLE_FORM])
def test_the_form_of_a_file_changes_nothing(whole, form):
    blocks = map(ANY_FORM.get(form, str), BLOCKS)
    summary = whole.load(*blocks, *map((ANY_FORM | TABLE_FORM)[form], TABLES))
    assert len(summary["changes"]) == 10
    assert whole.tables() == whole.expected


REFUSALS = {
    "empty": ("", "it is empty"),
    "json": ('{"partitions": []}', "without --json"),
    "no header": (ASSOCIATIONS.split("\n", 1)[1], "with its header"),
    "jobs": (LAB / "sacct-full-jobs.psv", "use quipu import jobs"),
    "utf-16": (PARTITIONS.encode("utf-16"), "UTF-16"),
    "padded squeue": ("  JOBID PARTITION  NAME  USER ST\n  1 long-gpu-  a  ada  R\n", "squeue -a -O"),
    "padded sacctmgr": ("  Account  Descr  Org  Coord Accounts\n--------- ----\n", "-P show account withcoord"),
    "no coordinators": ("Account|Descr|Org\nbio|bio|bio\n", "withcoord"),
    "no user": ("JOBID|STATE|PARTITION\n", ":1: the header lacks USER"),
    "no rows": (COORDINATORS.split("\n")[0] + "\n", "it has no rows"),
    "bad time": (PARTITIONS.replace("MaxTime=12:00:00", "MaxTime=12:00", 1), ':14: MaxTime is "12:00"'),
    "bad state": (PARTITIONS.replace("State=UP", "State=OPEN", 1), ':1: State is "OPEN"'),
    "huge number": (PARTITIONS.replace("TotalCPUs=128", "TotalCPUs=4000000000", 1), "too large"),
    "bad limit": (QOS.replace("cpu=8", "cpu=eight", 1), ':4: MaxTRES is "cpu=eight"'),
    "long name": (COORDINATORS + "x" * 1001 + "|||ada\n", "limit of 1000 bytes"),
    "lost start": (PARTITIONS.split("\n", 1)[1], ":1: the file starts in the middle"),
    "lost line": (PARTITIONS.replace("PartitionName=gui-cpu\n", ""), "MaxTime twice"),
    "stray line": (PARTITIONS + "scontrol: error: timed out\n", "not a line of scontrol's"),
    "two commands": (PARTITIONS + NODES, "the nodes start here"),
    "two readings": (PARTITIONS + PARTITIONS.replace("=2048", "=1024"), "same name and other values"),
    "short row": (ASSOCIATIONS.replace("lab|root|||", "lab|root||", 1), ":2: it has 18 fields"),
    "sorted header": (joined(sorted(cells(COORDINATORS), key=lambda row: row[1].lower())), "above the header"),
    "half a name": ("Account|Coord Accounts\nbio|an", "may be cut short"),
    "no parent": (ASSOCIATIONS.replace("|physics|root|", "|physics|science|"), '"science" has no row'),
    "circle": (ASSOCIATIONS.replace("|bio|root|", "|bio|genomics|"), "in a circle"),
    "cut queue": (QUEUE + "77|77|ad", "cut short"),
    "cut gzip": (gzip.compress(PARTITIONS.encode())[:-20], "cut short"),
    "too many lines": (gzip.compress(b"\n" * 1_000_001), "limit of 64 MiB or 1000000 lines"),
    "too large": (gzip.compress((b"#" * 2**19 + b"\n") * 129, 1), "limit of 64 MiB"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_a_refusal_names_its_cause_and_changes_nothing(whole, case):
    content, words = REFUSALS[case]
    assert words in whole.refusal("JOBID|USER|STATE|PARTITION\n", content)
    assert whole.tables() == whole.expected


@pytest.mark.parametrize(
    "text, table",
    [(PARTITIONS, "slurm_partition"), (ASSOCIATIONS, "slurm_association"), (COORDINATORS, "slurm_coordinator")],
    ids=["partitions", "associations", "coordinators"],
)
def test_a_file_that_is_cut_anywhere_never_gives_a_wrong_row(stored, text, table):
    stored.load(text, options=["--cluster=lab"])
    right = stored.rows(table)
    refused = 0
    for length in random.Random(3).sample(range(len(text)), 15):
        if stored.run(text[:length], status=None).status:
            refused += 1
        else:
            assert all(row in right for row in stored.rows(table))
    assert refused >= 10


@pytest.mark.parametrize("place", [0, 2, 6])
def test_no_name_of_a_job_disturbs_the_queue(stored, place):
    chance = random.Random(place)
    pieces = ["|", "\n", '"', ",", "é", "7", " x", "\x1b", "Account", "PartitionName=p"]
    names = {str(number): "a" + "".join(chance.choices(pieces, k=3)) + "z" for number in range(1, 200)}
    # After a line break, what has as many fields as a row cannot be told from one.
    names = {key: name for key, name in names.items() if ("\n||" if place else "\n") not in name}
    rows = [["JOBID", "USER", "STATE", "PARTITION", "CPUS", "TIME_LIMIT"]]
    rows += [[key, "ada", "PENDING", "p", "1", "5:00"] for key in names]
    stored.load(joined([*row[:place], name, *row[place:]] for row, name in zip(rows, ["NAME", *names.values()])))
    assert {row["id"]: row["name"] for row in stored.rows("queued_job")} == names


def test_a_bad_row_of_the_queue_is_named_and_left_out(stored):
    text = b"JOBID|USER|ST|PARTITION|NAME\n1|ada|R|p|caf\xe9\nx|ada|R|p|b\n3|ada|CG|p|over\n4_[1,3,5,1|ada|PD|p|cut\n"
    assert ':3: JOBID is "x"' in stored.run(text, status=3).stderr
    assert {row["name"]: row.get("tasks") for row in stored.rows("queued_job")} == {"caf\ufffd": None, "cut": 3}


def test_damaged_files_are_read_or_refused_and_never_reach_the_database_broken(stored):
    chance = random.Random(11)
    for text in [*BLOCKS, *TABLES] * 4:
        data = bytearray(text.encode())
        for _ in range(4):
            at = chance.randrange(len(data))
            data[at:at + chance.randrange(4)] = chance.choice([b"", b"|", b"\n", b"=", b"\xff", b"9" * 12, b"\0", b"["])
        result = stored.run(bytes(data), options=["--cluster=lab"], status=None)
        assert result.status == 0 or "input-" in result.stderr, result.stderr
