"""What `quipu import cluster` has stored, read from the tables."""

import json

from .paths import LAB

ADVISED = LAB / "advised"
TABLES = (
    "slurm_config", "slurm_partition", "slurm_node", "slurm_qos", "slurm_association", "slurm_coordinator",
    "node_state", "queued_job", "job_priority", "fair_share", "reservation", "node_event",
)  # fmt: skip


class StoredCluster:
    def __init__(self, site, postgres):
        self.site = site
        self.postgres = postgres

    def run(self, *files, options=(), status=0):
        """Imports paths, or anything that `Site.write` takes."""
        paths = [file if hasattr(file, "exists") else self.site.write(file) for file in files]
        return self.site.run("import", "cluster", *paths, *options, status=status)

    def load(self, *files, options=(), status=0):
        return self.run(*files, options=("--format=json", *options), status=status).json

    def refusal(self, *files, options=()):
        return self.run(*files, options=options, status=1).stderr

    def tables(self, *names):
        """The rows that hold now, without their nulls, in a fixed order."""
        selects = [
            f"""SELECT coalesce(jsonb_agg(jsonb_strip_nulls(item) - 'valid_from' - 'cluster_id' ORDER BY item), '[]')
                FROM {name} AS stored, to_jsonb(stored) AS item WHERE item ->> 'valid_to' IS NULL"""
            for name in names or TABLES
        ]
        lines = self.postgres.sql("SET timezone = 'UTC'", *selects, database=self.site.database).split("\n")
        return [sorted(json.loads(line), key=lambda row: json.dumps(row, sort_keys=True)) for line in lines]

    def rows(self, table):
        return self.tables(table)[0]

    def by(self, key, table):
        return {row[key]: row for row in self.rows(table)}
