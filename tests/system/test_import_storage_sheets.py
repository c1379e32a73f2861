"""One table of storage, saved as spreadsheets and people save it, is always stored as the same figures."""

import csv
import io
import random
from datetime import date, timedelta
from decimal import Decimal

import pytest

COLUMNS = ["date", "filesystem", "user", "group", "bytes", "files", "byte_limit", "file_limit"]
UNITS = {"kB": 10**3, "MB": 10**6, "GB": 10**9, "TB": 10**12, "KiB": 2**10, "GiB": 2**30, "TiB": 2**40}
OWNERS = [("ada", ""), ("joão", "química, física"), ("o'neil", 'the "A"; team'), ("", "lab"), ("", "")]
DATES = [
    "{0:%Y-%m-%d}", "{0:%d/%m/%Y}", "{0:%m/%d/%Y}", "{0.day}/{0.month}/{0.year}", "{0:%d.%m.%Y}", "{0:%Y/%m/%d}",
    "{0.day}. {0.month}. {0.year}", "{0:%d %b %Y}", "{0:%Y-%m-%d} 00:00:00", "{0:%m/%d/%Y} 12:00 AM", "{1}",
]  # fmt: skip


class Spreadsheet:
    """One program in one country."""

    def __init__(self, chance):
        self.chance = chance
        self.separator, self.mark = chance.choice([",.", ";,", "\t.", "\t,", ",,", ";."])
        self.grouping = chance.choice(["", " ", "\u00a0", "." if self.mark == "," else ","])
        self.dates = chance.choice(DATES)

    def number(self, value):
        return f"{value:,}".translate({ord(","): self.grouping, ord("."): self.mark})

    def count(self):
        value = self.chance.randrange(1, 10 ** self.chance.randint(1, 15))
        return value, self.number(value)

    def size(self):
        if self.chance.random() < 0.5:
            return self.count()
        unit, amount = self.chance.choice(list(UNITS)), Decimal(self.chance.randrange(1, 40000)) / 8
        return int(amount * UNITS[unit]), self.number(amount) + self.chance.choice(["", " "]) + unit

    def save(self, rows):
        chance = self.chance
        order = chance.sample(COLUMNS + ["note"], len(COLUMNS) + 1)
        spell = chance.choice([str, str.upper, str.title, lambda name: f" {name.replace('_', ' ').capitalize()} "])
        lines = [[row.get(column, "") for column in order] for row in rows]
        for _ in range(chance.randrange(3)):
            lines.insert(chance.randrange(len(lines) + 1), chance.choice([[], [""] * len(order)]))
        title = chance.choice([[], [["Storage, 2024"], []], [["Usage by date"] + [""] * (len(order) - 1)]])
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator, lineterminator=chance.choice(["\n", "\r\n", "\r"]),
                   quoting=chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])).writerows(
            title + [[spell(column) for column in order]] + lines)
        return chance.choice(["", "\ufeff"]) + text.getvalue()


def table(sheet):
    """The rows, and what must be stored. One day is above 12, and one size has a fraction that is no thousand."""
    rows, expected = [], {}
    for day in (date(2024, 1, 2), date(2024, 2, 1), date(2024, 3, 13) + timedelta(sheet.chance.randrange(15))):
        for user, group in OWNERS:
            row = {"date": sheet.dates.format(day, (day - date(1899, 12, 30)).days), "filesystem": "home",
                   "user": user, "group": group, "note": "checked"}
            owner = user + (f"@group:{group}" if group else "")
            for measure, limit, draw in ("bytes", "byte_limit", sheet.size), ("files", "file_limit", sheet.count):
                figures = expected[" ".join(filter(None, ["home", owner, measure, str(day)]))] = {}
                figures["used"], row[measure] = draw()
                if sheet.chance.random() < 0.5:
                    figures["soft"], row[limit] = draw()
            rows.append(row)
    rows[0]["bytes"] = sheet.number(Decimal("1.5")) + " TB"
    expected["home ada bytes 2024-01-02"]["used"] = 15 * 10**11
    sheet.chance.shuffle(rows)
    return rows, expected


@pytest.mark.parametrize("first_seed", range(0, 120, 30))
def test_however_it_is_saved_it_is_stored_the_same(storage, first_seed):
    for seed in range(first_seed, first_seed + 30):
        sheet = Spreadsheet(random.Random(seed))
        rows, expected = table(sheet)
        storage.clear()
        storage.load(sheet.save(rows))
        assert storage.readings() == expected, f"seed {seed}"


def test_figures_that_a_spreadsheet_has_rounded_get_a_warning(storage):
    assert "rounded" in storage.load("date;filesystem;bytes\n2024-05-06;home;1,32E+14\n").stderr
    assert storage.used() == {"home": 132 * 10**12}


def test_a_separator_that_nothing_settles_is_not_guessed(storage):
    assert "thousands or a fraction" in storage.refusal('date,filesystem,bytes\n2024-05-06,home,"1,250 TB"\n')


def test_a_sum_under_the_users_is_no_user(storage):
    text = "user,bytes\ntotal,1\nTotal,1\nbo,2\nTotal,3\n"
    result = storage.load(text, date="2024-05-06", filesystem="home", status=3)
    assert [line.split(":")[1] for line in result.stderr.splitlines() if "looks like the sum" in line] == ["3", "5"]
    assert storage.used() == {"home total": 1, "home bo": 2}
