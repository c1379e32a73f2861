-- Closes the rows that no longer hold, and opens those that are new. Rows compare as text, nulls included.
WITH fresh AS (
    SELECT DISTINCT {columns} FROM jsonb_populate_recordset(NULL::{table}, {rows}::jsonb)
), closed AS (
    UPDATE {table} AS stored SET valid_to = to_timestamp({at})
    FROM (SELECT ctid AS place, ROW({columns})::text AS whole
          FROM {table} WHERE cluster_id = {cluster} AND valid_to IS NULL) AS open
    WHERE stored.ctid = place AND NOT EXISTS (SELECT FROM fresh WHERE fresh::text = whole)
    RETURNING 1
), opened AS (
    INSERT INTO {table} (cluster_id, valid_from, {columns})
    SELECT {cluster}, to_timestamp({at}), *
    FROM (TABLE fresh EXCEPT SELECT {columns} FROM {table} WHERE cluster_id = {cluster} AND valid_to IS NULL) AS unseen
    RETURNING 1
)
SELECT (SELECT count(*) FROM opened), (SELECT count(*) FROM closed)
