-- A weekend may pass with no job, so a gap is three days or more. What the collector fetched has none.
WITH by_day AS (
    SELECT cluster_id, day, sum(jobs_submitted) > 0 AS has_jobs FROM partition_day GROUP BY cluster_id, day
), stretch AS (
    SELECT cluster_id, first_day, last_day
    FROM (SELECT cluster_id, day AS first_day, day AS last_day FROM by_day WHERE has_jobs
          UNION ALL
          SELECT cluster_id, first_time::date, last_time::date FROM collected_span) AS known
), gap AS (
    SELECT cluster_id, first_day - 1 AS "to",
           max(last_day) OVER (PARTITION BY cluster_id ORDER BY first_day ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) + 1 AS "from"
    FROM stretch
)
SELECT name AS cluster,
       (SELECT min(day) FROM by_day WHERE cluster_id = id) AS first_day,
       (SELECT max(day) FROM by_day WHERE cluster_id = id) AS last_day,
       first_time AS collected_from, last_time AS collected_to,
       (SELECT coalesce(json_agg(json_build_object('from', "from", 'to', "to", 'days', "to" - "from" + 1) ORDER BY "from"), '[]')
        FROM gap WHERE cluster_id = id AND "to" - "from" + 1 >= 3) AS gaps,
       (SELECT count(*) FROM run
        WHERE cluster_id = id AND end_time IS NULL AND NOT superseded
          AND state_id = (SELECT id FROM label WHERE name = 'RUNAWAY')) AS runaway_jobs,
       (SELECT coalesce(json_agg(json_build_object('part', part, 'updated_at', taken_at, 'age_s',
                                                   greatest(0, extract(epoch FROM now() - taken_at))::bigint) ORDER BY part), '[]')
        FROM cluster_part WHERE cluster_id = id) AS parts
FROM label LEFT JOIN collected_span ON cluster_id = id
WHERE id IN (SELECT cluster_id FROM seen_partition UNION SELECT cluster_id FROM collected_span)
ORDER BY name
