-- The selection's latest runs that are over and have a name. core/advice/family.c has the columns, and sorts ties.
-- A request is NULL where it is what was given: that is quicker to send.
SELECT job_number, task, listed_at, cluster_id, user_id, r.name, partition_id, state_id, gpu_type_id,
       end_time, elapsed_s, nullif(time_limit_s, 2147483647), wait_s, cpus, nullif(asked_cpus, cpus),
       nodes, nullif(asked_nodes, nodes), gpus + coalesce(shards, 0), step_tasks, memory_mib,
       nullif(asked_memory_mib, memory_mib), max_rss_kib, total_rss_kib, cpu_used_ms,
       CASE WHEN job_submit IS NOT NULL THEN 1 END
FROM run AS r
WHERE start_time IS NOT NULL AND end_time IS NOT NULL AND jobs = 1 AND NOT wait_unknown AND r.name <> ''
  AND cpus > 0 AND user_id <> 0 AND state_id <> 0 {where}
ORDER BY listed_at DESC
FETCH FIRST ({most}::bigint) ROWS WITH TIES
