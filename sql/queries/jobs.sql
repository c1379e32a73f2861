-- A row for each place that the page names: a run, a job, or the tasks of an array taken together.
-- Hours are those of every run, and Submit is the first. The rest is that of each task's latest.
WITH page AS ({page})
SELECT job.*,
       concat_ws('_', page.sort_value, extract(epoch FROM page.listed_at)::bigint, page.job_number, page.cluster_id,
                 page.part, extract(epoch FROM page.part_submit)::bigint) AS _cursor
FROM page, LATERAL (
    -- An array has many runs, so they are read once and not kept.
    WITH every_run AS NOT MATERIALIZED (
        SELECT r.*, {group} AS group_id
        FROM run AS r
        WHERE r.job_number = page.job_number AND r.cluster_id = page.cluster_id
          AND r.task BETWEEN page.first_task AND page.last_task
          AND r.submit BETWEEN page.part_submit AND page.last_submit
          AND r.listed_at = page.listed_at AND NOT (page.folded AND (r.task = -1 OR r.task = -2 AND r.superseded))
          {where} {search}
    ), by_state AS (
        SELECT is_latest, state_id, sum(greatest(jobs, 1)) AS tasks, min(task) FILTER (WHERE task >= 0) AS first_task,
               min(submit) AS submit, sum(elapsed_s::float8 * cpus) AS cpu_s, sum(elapsed_s::float8 * gpus) AS gpu_s,
               sum(cpu_used_ms::float8) AS cpu_used_ms,
               sum(elapsed_s::float8 * cpus) FILTER (WHERE cpu_used_ms IS NOT NULL) AS cpu_measured_s,
               max(exit_code) AS exit_code, max(signal) AS signal, min(eligible) AS eligible, min(start_time) AS start_time,
               max(coalesce(end_time, 'infinity')) AS end_time,
               max(elapsed_s) AS elapsed_s, max(wait_s) AS wait_s, max(time_limit_s) AS time_limit_s,
               max(cpus) AS cpus, max(asked_cpus) AS asked_cpus, max(nodes) AS nodes, max(gpus) AS gpus,
               max(memory_mib) AS memory_mib, max(max_rss_kib) AS max_rss_kib,
               max(total_rss_kib) AS total_rss_kib, max(step_tasks) AS step_tasks, max(asked_nodes) AS asked_nodes,
               max(asked_gpus) AS asked_gpus, max(asked_memory_mib) AS asked_memory_mib
        FROM (SELECT *, task = -2 OR lead(task) OVER (ORDER BY task, submit) IS DISTINCT FROM task AS is_latest
              FROM every_run) AS marked
        GROUP BY is_latest, state_id
    ), hours AS (
        SELECT min(submit) AS first_submit, coalesce(sum(cpu_s), 0) AS cpu_s, sum(gpu_s) AS gpu_s,
               sum(cpu_used_ms) / 1000 AS cpu_used_s, nullif(sum(cpu_measured_s), 0) AS cpu_measured_s
        FROM by_state
    ), whole AS (
        SELECT sum(tasks)::bigint AS tasks, count(*) = 1 AS one_state, min(first_task) AS first_task,
               max(exit_code) AS exit_code, max(signal) AS signal,
               min(eligible) AS eligible, min(start_time) AS start_time, nullif(max(end_time), 'infinity') AS end_time,
               max(elapsed_s) AS elapsed_s, max(wait_s) AS wait_s, max(time_limit_s) AS time_limit_s,
               max(cpus) AS cpus, max(asked_cpus) AS asked_cpus, max(nodes) AS nodes, max(gpus) AS gpus,
               max(memory_mib) AS memory_mib, max(max_rss_kib) AS max_rss_kib,
               max(total_rss_kib) AS total_rss_kib, max(step_tasks) AS step_tasks, max(asked_nodes) AS asked_nodes,
               max(asked_gpus) AS asked_gpus, max(asked_memory_mib) AS asked_memory_mib
        FROM by_state
        WHERE is_latest
    )
    SELECT CASE WHEN page.folded THEN head.job_number::text
                WHEN head.task = -2 THEN format('%s_[%s]', head.job_number, head.tasks)
                ELSE job_id(head.job_number, head.task, head.het_number, head.het_offset)
           END AS id,
           CASE WHEN NOT page.folded THEN head.raw_number END AS raw_id,
           CASE WHEN head.task <> -1 THEN head.job_number END AS array_id,
           CASE WHEN page.folded OR head.task = -2 THEN whole.tasks END AS tasks,
           label_name(head.cluster_id) AS cluster,
           label_name(head.user_id) AS "user",
           label_name(greatest(head.group_id, 1)) AS "group",
           label_name(head.account_id) AS account,
           label_name(head.partition_id) AS partition,
           label_name(head.qos_id) AS qos,
           head.name,
           CASE WHEN one_state THEN label_name(head.state_id) ELSE 'MIXED' END AS state,
           CASE WHEN page.folded OR head.task = -2 THEN
               (SELECT jsonb_object_agg(label_name(state_id), tasks) FROM by_state WHERE is_latest)
           END AS states,
           whole.exit_code, whole.signal,
           CASE WHEN page.folded OR head.task < 0 THEN page.part_submit ELSE first_submit END AS submit,
           whole.eligible, whole.start_time AS start, whole.end_time AS "end",
           whole.elapsed_s, whole.wait_s,
           nullif(whole.time_limit_s, 2147483647) AS time_limit_s,
           whole.time_limit_s IS NOT DISTINCT FROM 2147483647 AS time_unlimited,
           whole.cpus, whole.asked_cpus AS requested_cpus, whole.nodes, whole.asked_nodes AS requested_nodes,
           whole.gpus, whole.asked_gpus AS requested_gpus,
           label_name(head.gpu_type_id) AS gpu_type, label_name(head.asked_gpu_type_id) AS requested_gpu_type,
           whole.memory_mib, whole.asked_memory_mib AS requested_memory_mib,
           whole.max_rss_kib / 1024::float8 AS max_rss_mib, whole.total_rss_kib / 1024::float8 AS total_rss_mib,
           whole.step_tasks,
           CASE WHEN NOT page.folded THEN nullif(head.node_list, '') END AS node_list,
           hours.cpu_s / 3600 AS cpu_hours, gpu_s / 3600 AS gpu_hours,
           cpu_used_s / 3600 AS cpu_used_hours, cpu_used_s / cpu_measured_s AS cpu_efficiency
    FROM whole, hours,
         LATERAL (SELECT * FROM every_run WHERE task = coalesce(whole.first_task, page.first_task)
                  ORDER BY CASE WHEN task = -2 THEN submit END, submit DESC LIMIT 1) AS head
) AS job
ORDER BY page.sort_value {direction}, page.listed_at {direction}, page.job_number {direction},
         page.cluster_id {direction}, page.part {direction}, page.part_submit {direction}
