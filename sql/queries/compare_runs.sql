-- The last run of each chosen job. Of too many, the latest of each size come first.
SELECT job_id(job_number, task, het_number, het_offset) AS id,
       label_name(cluster_id) AS cluster, label_name(user_id) AS "user", name, label_name(state_id) AS state, submit,
       label_name(partition_id) AS partition, nodes, step_tasks AS tasks, cpus, gpus, label_name(gpu_type_id) AS gpu_type,
       memory_mib, nullif(time_limit_s, 2147483647) AS time_limit_s, wait_s, elapsed_s AS run_s,
       wait_s + elapsed_s::bigint AS total_s, elapsed_s::float8 * cpus / 3600 AS cpu_hours,
       elapsed_s::float8 * gpus / 3600 AS gpu_hours,
       cpu_used_ms / 1000::float8 / nullif(elapsed_s::float8 * cpus, 0) AS cpu_efficiency
FROM (SELECT r.*, row_number() OVER (PARTITION BY {one_of_each} ORDER BY submit DESC) AS age
      FROM run AS r
      WHERE jobs = 1 AND start_time IS NOT NULL AND end_time IS NOT NULL {where} {chosen}
      ORDER BY age, submit DESC
      LIMIT {most}) AS r
ORDER BY submit, job_number, task
