"""What `quipu import storage` has stored, read from the tables."""

import json

KIB, MIB, GIB, TIB = (1024**power for power in range(1, 5))
DAY = "2024-05-06"

READINGS = """
    SELECT coalesce(json_agg(json_strip_nulls(row_to_json(reading))), '[]') FROM (
        SELECT filesystem.name AS filesystem, person.name AS user, nullif(kind, 'none') AS kind, holder.name AS holder,
               measure, day, used, soft_limit AS soft, hard_limit AS hard, available, grace_until::timestamp AS grace,
               nullif(incomplete, false) AS incomplete
        FROM storage_reading JOIN storage_owner AS owner ON owner.id = owner_id
        JOIN label AS filesystem ON filesystem.id = filesystem_id
        LEFT JOIN label AS person ON person.id = user_id
        LEFT JOIN label AS holder ON holder.id = holder_id) AS reading"""

SUMS = "SELECT filesystem_id, measure, day, view, {} FROM {} ORDER BY 1, 2, 3, 4"
KEPT_SUMS = SUMS.format("used", "storage_day")
TRUE_SUMS = SUMS.format("sum(used)", "storage_reading JOIN storage_owner ON id = owner_id GROUP BY 1, 2, 3, 4")


class StoredStorage:
    def __init__(self, site, postgres):
        self.site = site
        self.postgres = postgres

    def sql(self, *statements):
        return self.postgres.sql("SET timezone = 'UTC'", *statements, database=self.site.database)

    def load(self, *files, status=0, **options):
        """Imports paths, or anything that `Site.write` takes. An option that is True is a flag."""
        paths = [file if hasattr(file, "exists") else self.site.write(file) for file in files]
        words = [f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
                 for name, value in options.items()]
        return self.site.run("import", "storage", *paths, *words, status=status)

    def refusal(self, *files, **options):
        """Imports something that must fail and change nothing, and returns the message."""
        before = self.readings()
        message = self.load(*files, status=1, **options).stderr
        assert self.readings() == before
        return message

    def readings(self, measure=None, day=None):
        """
        The figures that are not null, under keys such as `home ada@fileset:a`, which is a user's part of a holder,
        or `home` for a whole file system. A key ends in its measure and its day, unless these are asked for or,
        for the day, there is only one. The daily sums are checked on the way.
        """
        rows, kept, true = self.sql(READINGS, r"\echo ~~", KEPT_SUMS, r"\echo ~~", TRUE_SUMS).rsplit("~~", 2)
        assert kept.strip() == true.strip()
        rows = [row for row in json.loads(rows) if measure in (None, row["measure"]) and day in (None, row["day"])]
        has_days = len({row["day"] for row in rows}) > 1
        found = {}
        for row in rows:
            owner = row.pop("user", "") + (f"@{row.pop('kind')}:{row.pop('holder')}" if "kind" in row else "")
            its_measure, its_day = row.pop("measure"), row.pop("day")
            parts = row.pop("filesystem"), owner, not measure and its_measure, has_days and its_day
            found[" ".join(filter(None, parts))] = row
        return found

    def used(self, measure="bytes", day=None):
        return {key: row.get("used") for key, row in self.readings(measure, day).items()}

    def days(self):
        return self.sql("SELECT DISTINCT day FROM storage_reading ORDER BY day").split()

    def clear(self):
        self.sql("TRUNCATE storage_reading, storage_owner, storage_day")
