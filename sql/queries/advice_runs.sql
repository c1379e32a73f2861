-- The selection's latest runs that are over and have a name. core/advice/family_loading.c has the columns, and sorts ties.
-- Most of its time goes on sending cells. So integers go two to a cell, and the usual is NULL: a request that is what
-- was given, or one node and no GPU.
SELECT r.name, job_number, listed_at, {end_time}, memory_mib, nullif(asked_memory_mib, memory_mib), max_rss_kib, total_rss_kib,
       cpu_used_ms, step_tasks, CASE WHEN job_submit IS NOT NULL THEN 1 END, nullif(asked_cpus, cpus), nullif(asked_nodes, nodes),
       cluster_id * 4294967296 + user_id,
       partition_id * 4294967296 + state_id,
       gpu_type_id * 4294967296 + task,
       elapsed_s * 4294967296 + coalesce(nullif(time_limit_s, 2147483647), 0),
       cpus * 4294967296 + coalesce(wait_s, 0),
       nullif(coalesce(nodes - 1, -1) * 4294967296 + coalesce(gpus + coalesce(shards, 0), -1), 0)
FROM run AS r
WHERE start_time IS NOT NULL AND end_time IS NOT NULL AND jobs = 1 AND NOT wait_unknown AND r.name <> ''
  AND cpus > 0 AND user_id <> 0 AND state_id <> 0 {where}
ORDER BY listed_at DESC
LIMIT {most}
