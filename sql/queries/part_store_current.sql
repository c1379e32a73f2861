WITH removed AS (
    DELETE FROM {table} WHERE cluster_id = {cluster} RETURNING 1
), added AS (
    INSERT INTO {table} (cluster_id, {columns})
    SELECT {cluster}, {columns} FROM jsonb_populate_recordset(NULL::{table}, {rows}::jsonb)
    RETURNING 1
)
SELECT (SELECT count(*) FROM added), (SELECT count(*) FROM removed)
