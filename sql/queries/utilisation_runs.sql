SELECT node_list, start_time, coalesce(end_time, start_time + elapsed_s * interval '1 s'),
       1000 * elapsed_s::bigint * cpus, 1000 * elapsed_s::bigint * gpus
FROM run
WHERE cluster_id = {cluster} AND elapsed_s > 0
  AND listed_at >= to_timestamp({listed_from}) AND listed_at < to_timestamp({listed_until})
  AND start_time < to_timestamp({closes}) AND (end_time IS NULL OR end_time >= to_timestamp({opens}))
