-- The runs that touch one of some spans. Each span is two of the edges, so an odd bucket is inside one.
WITH spans AS MATERIALIZED (SELECT ARRAY(SELECT to_timestamp(edge) FROM unnest({edges}::bigint[]) AS edge ORDER BY 1) AS edges)
SELECT coalesce(node_list, ''), start_time, ended, 1000 * elapsed_s::bigint * cpus, 1000 * elapsed_s::bigint * gpus
FROM run, LATERAL (SELECT coalesce(end_time, start_time + elapsed_s * interval '1 s') AS ended) AS known
WHERE cluster_id = {cluster} AND elapsed_s > 0 AND ended >= to_timestamp({opens})
  AND listed_at >= to_timestamp({listed_from}) AND listed_at < to_timestamp({listed_until})
  AND width_bucket(ended, (TABLE spans)) > width_bucket(start_time, (TABLE spans)) & ~1
