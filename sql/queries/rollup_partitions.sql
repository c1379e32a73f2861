-- A pending job's partition may be a list of several, so only those that ran something count.
INSERT INTO seen_partition AS seen
SELECT cluster_id, CASE WHEN waits > 0 OR wall_ms > 0 THEN partition_id ELSE 0 END, max(day)
FROM usage_day
WHERE day = ANY (ARRAY(SELECT date '1970-01-01' + unnest({days}::integer[])))
GROUP BY 1, 2
ON CONFLICT (cluster_id, partition_id) DO UPDATE SET last_day = greatest(seen.last_day, excluded.last_day)
