"""Seeded random histories against an independent model of the figures."""

import random
from datetime import datetime, timezone
from zoneinfo import ZoneInfo

import pytest

from harness import history, model, sacct

# Each zone at a moment when its days are awkward.
SITES = [
    ("UTC", "2020-12-31"),  # an ISO week that spans two years
    ("Europe/Prague", "2024-03-31"),  # 23 hours
    ("Europe/Prague", "2024-10-27"),  # 25 hours
    ("America/Sao_Paulo", "2018-11-04"),  # no midnight
    ("America/Sao_Paulo", "2019-02-17"),  # the last hour twice
    ("America/Havana", "2023-11-05"),  # midnight twice
    ("Australia/Lord_Howe", "2024-04-07"),  # half an hour of summer time
    ("Asia/Kathmandu", "2024-02-29"),  # 5:45 ahead, and a leap day
]
OPTIONAL_COLUMNS = ["JobIDRaw", "Account", "Partition", "Eligible", "NNodes", "AllocTRES", "TotalCPU", "JobName"]


class Scenario:
    def __init__(self, zone, day):
        self.rng = random.Random(f"{zone} {day}")
        self.zone = ZoneInfo(zone)
        self.around = int(datetime.fromisoformat(day).replace(tzinfo=timezone.utc).timestamp())
        self.runs = history.invent(self.rng, self.around, 50)

    def records(self, runs):
        return history.export(runs, self.rng.choice([str, history.with_offset(self.zone)]))

    def text(self, records, dropped=(), steps=True):
        rows = [row for record in self.rng.sample(records, len(records)) for row in record[: 2 if steps else 1]]
        if not steps:
            rows = [{**row, "TotalCPU": "00:00:00"} for row in rows]
        return sacct.table(rows, [name for name in sacct.columns_of(rows) if name not in dropped])

    def pieces(self):
        """Overlapping pieces of the full export, among older and poorer exports, in any order."""
        final = self.records(self.runs)
        third = len(final) // 3
        self.rng.shuffle(final)
        texts = [self.text(part) for part in (final[: 2 * third], final[third:], final[::2])]
        texts.append(self.text(final, self.rng.sample(OPTIONAL_COLUMNS, 4), steps=False))
        for days in (-2, 0, 1):
            older = self.records(history.as_of(self.runs, self.around + days * history.DAY))
            texts.append(self.text(older, self.rng.sample(OPTIONAL_COLUMNS, 2), self.rng.random() < 0.5))
        return self.rng.sample(texts, len(texts))


@pytest.fixture(params=SITES, ids=" ".join)
def scenario(request, site):
    site.configure(site={"timezone": request.param[0]})
    return Scenario(*request.param)


def assert_agrees_with_model(site, runs, zone):
    for keys in (["day", "user", "account", "partition"], ["week"], ["month", "account"], []):
        reply = site.usage(by=",".join(keys)) if keys else {"rows": [site.total()]}
        actual = {
            (tuple(row[key] for key in keys), figure): row[figure]
            for row in reply["rows"]
            for figure in (*model.SUMS, "users")
            if row[figure]
        }
        assert actual == pytest.approx(model.usage(runs, zone, keys), abs=1e-7), keys
    assert site.figure_by("gpu_hours", "gpu_type") == pytest.approx(model.gpu_hours_by_type(runs))
    assert site.total()["cpu_efficiency"] == pytest.approx(model.cpu_efficiency(runs))


def test_an_export_with_running_and_pending_jobs_agrees_with_the_model(site, scenario):
    runs = history.as_of(scenario.runs, scenario.around + history.DAY)
    site.load(scenario.text(scenario.records(runs)))
    assert_agrees_with_model(site, runs, scenario.zone)


def test_any_order_of_pieces_gives_what_one_whole_export_gives(site, other_site, scenario):
    site.run("import", "jobs", *map(site.write, scenario.pieces()))
    assert_agrees_with_model(site, scenario.runs, scenario.zone)

    other_site.configure(site={"timezone": scenario.zone.key})
    other_site.load(scenario.text(scenario.records(scenario.runs)))
    assert site.contents() == other_site.contents()


def test_the_rollup_kept_by_imports_equals_a_rebuilt_one(site, scenario):
    pieces = [site.write(text) for text in scenario.pieces()]
    for some in (pieces[:2], pieces[2:4], pieces[4:]):
        site.run("import", "jobs", *some)
        kept = site.rollup()
        site.run("db", "rebuild")
        assert site.rollup() == kept
