-- A failure that could not name its cluster is over once that source succeeds for any.
WITH unnamed AS (
    DELETE FROM source_status
    WHERE source = {source} AND cluster = '' AND {cluster} <> '' AND {error}::text IS NULL
)
INSERT INTO source_status AS stored
SELECT {source}, {cluster}, CASE WHEN message IS NULL THEN at END, CASE WHEN message IS NOT NULL THEN at END, message
FROM (SELECT {error}::text AS message, date_trunc('second', now()) AS at) AS outcome
ON CONFLICT (source, cluster) DO UPDATE
SET succeeded_at = coalesce(excluded.succeeded_at, stored.succeeded_at),
    failed_at = coalesce(excluded.failed_at, stored.failed_at),
    error = excluded.error
