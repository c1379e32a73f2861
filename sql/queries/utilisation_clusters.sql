-- Each cluster, and the time of which its jobs are known. On the day of the last import, that ends with the import.
SELECT id, label_name(id) AS name, least(first_day, first_time::date)::timestamptz,
       CASE WHEN read_at::date = greatest(last_day, last_time::date) THEN read_at
            ELSE (greatest(last_day, last_time::date) + 1)::timestamptz END
FROM (SELECT cluster_id FROM seen_partition UNION SELECT cluster_id FROM cluster_part) AS known (id)
LEFT JOIN collected_span ON cluster_id = id,
LATERAL (SELECT min(day) AS first_day, max(day) AS last_day FROM partition_day WHERE cluster_id = id) AS used,
LATERAL (SELECT greatest(updated_at, last_time) AS read_at FROM run_state) AS state
ORDER BY name
