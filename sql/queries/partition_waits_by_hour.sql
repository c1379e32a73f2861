SELECT extract(isodow FROM queued)::integer AS weekday, extract(hour FROM queued)::integer AS hour, count(*) AS waits,
       percentile_cont(0.5) WITHIN GROUP (ORDER BY wait_s) AS median_s
FROM run, LATERAL (SELECT coalesce(eligible, submit) AS queued) AS since
WHERE cluster_id = {cluster} AND partition_id = (SELECT id FROM label WHERE name = {partition})
  AND wait_s IS NOT NULL AND listed_at >= to_timestamp({earliest}) AND start_time >= now() - make_interval(days => {days})
GROUP BY 1, 2
ORDER BY 1, 2
