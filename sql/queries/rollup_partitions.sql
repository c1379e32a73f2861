-- A pending job's partition may be a list of several, so only those that ran something count.
INSERT INTO seen_partition
SELECT DISTINCT cluster_id, CASE WHEN waits > 0 OR wall_ms > 0 THEN partition_id ELSE 0 END
FROM usage_day
WHERE day = ANY (ARRAY(SELECT date '1970-01-01' + unnest({days}::integer[])))
ON CONFLICT DO NOTHING
