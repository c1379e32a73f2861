SELECT (SELECT min(day) FROM usage_day) AS first_day,
       (SELECT max(day) FROM usage_day) AS last_day,
       date_trunc('second', updated_at) AS updated_at,
       to_json(ARRAY(SELECT name FROM label WHERE id IN (SELECT cluster_id FROM seen_partition) ORDER BY name)) AS clusters,
       to_json(ARRAY(SELECT name FROM label WHERE id IN (SELECT partition_id FROM seen_partition) ORDER BY name)) AS partitions
FROM run_state
