-- As utilisation_runs.sql, for those listed in a stretch. All that also ended in it are one run for each list of nodes.
SELECT node_list, coalesce(began, stretch.opens), coalesce(ended, stretch.closes),
       (1000 * cpu_s)::bigint, (1000 * gpu_s)::bigint
FROM (SELECT node_list COLLATE "C",
             CASE WHEN end_time < stretch.closes THEN NULL ELSE start_time END AS began,
             CASE WHEN end_time < stretch.closes THEN NULL
                  ELSE coalesce(end_time, start_time + elapsed_s * interval '1 s') END AS ended,
             sum(elapsed_s::float8 * cpus) AS cpu_s, sum(elapsed_s::float8 * gpus) AS gpu_s
      FROM run
      WHERE cluster_id = {cluster} AND elapsed_s > 0 AND start_time IS NOT NULL
        AND listed_at >= stretch.opens AND listed_at < stretch.closes
      GROUP BY 1, 2, 3) AS summed
