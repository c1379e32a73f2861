SELECT min(day) AS first_day, max(day) AS last_day, coalesce(sum(jobs_started), 0) AS jobs,
       coalesce(sum(cpu_ms), 0)::float8 / 3600000 AS cpu_hours
FROM partition_day
WHERE cluster_id = {cluster} AND partition_id = (SELECT id FROM label WHERE name = {partition})
  AND (waits > 0 OR wall_ms > 0)
