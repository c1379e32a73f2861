-- A cluster's runs as the estimator takes them; wait_queue.sql has the same columns but the last three, and names for ids.
-- One with no end is known only up to its Elapsed. With a live queue, that stands for the jobs which it lists.
-- A job that got more nodes than it asked for was free to spread.
SELECT partition_id, user_id, account_id, qos_id, cpus, CASE WHEN nodes > asked_nodes THEN 0 ELSE nodes END,
       memory_mib, gpus, coalesce(nullif(asked_gpu_type_id, 0), gpu_type_id), gpu_type_id, time_limit_s,
       CASE WHEN r.start_time IS NULL THEN eligible ELSE r.start_time - wait_s * interval '1 s' END,
       r.start_time, coalesce(end_time, r.start_time + elapsed_s * interval '1 s'), node_list, plan.start_time,
       CASE WHEN task = -2 THEN jobs ELSE 1 END, coalesce(r.raw_number, job_number), NULL, NULL,
       r.submit, job_number, task
FROM run AS r
LEFT JOIN planned_start AS plan ON (plan.cluster_id, plan.raw_number, plan.submit) = (r.cluster_id, r.raw_number, r.submit)
WHERE r.cluster_id = {cluster} AND listed_at >= to_timestamp({since}) AND coalesce(r.start_time, end_time) IS NOT NULL {unless_queued}
