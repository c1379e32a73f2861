-- The jobs that ran longer than a new limit, the furthest beyond it first, or those that only asked to.
SELECT job_id(job_number, task, het_number, het_offset) AS id,
       label_name(user_id) AS "user", label_name(account_id) AS account, label_name(partition_id) AS partition,
       name, label_name(state_id) AS state, submit, start_time AS start,
       nullif(time_limit_s, 2147483647) AS time_limit_s, new_limit_s, elapsed_s, beyond_s,
       cpus, gpus, label_name(gpu_type_id) AS gpu_type,
       elapsed_s::float8 * cpus / 3600 AS cpu_hours, elapsed_s::float8 * gpus / 3600 AS gpu_hours,
       beyond_s::float8 * cpus / 3600 AS beyond_cpu_hours, beyond_s::float8 * gpus / 3600 AS beyond_gpu_hours
FROM ({judged}) AS judged
WHERE counts AND (beyond_s > 0) = {ran_longer}::boolean
ORDER BY beyond_s DESC, start_time, job_number, task
LIMIT {limit}
