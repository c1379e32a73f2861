-- A row for the total, for each partition with a new limit, for the others together, and for each affected user.
WITH cell AS (
    SELECT CASE WHEN new_limit_s IS NULL THEN (SELECT id FROM label WHERE name = '(others)') ELSE partition_id END AS partition_id,
           user_id, gpu_type_id, gpus,
           count(*) FILTER (WHERE counts) AS jobs,
           count(*) FILTER (WHERE counts AND beyond_s > 0) AS ran,
           count(*) FILTER (WHERE counts AND beyond_s > 0
                              AND state_id = (SELECT id FROM label WHERE name = 'COMPLETED')) AS completed,
           count(*) FILTER (WHERE counts AND beyond_s = 0 AND asked_longer) AS asked,
           count(*) FILTER (WHERE counts AND new_limit_s IS NOT NULL AND time_limit_s IS NULL) AS unknown,
           sum(elapsed_s)::float8 / 3600 AS wall,
           sum(elapsed_s * (beyond_s > 0)::integer)::float8 / 3600 AS ran_wall,
           sum(beyond_s)::float8 / 3600 AS beyond_wall,
           sum(elapsed_s::float8 * cpus) / 3600 AS cpu,
           sum(elapsed_s::float8 * cpus * (beyond_s > 0)::integer) / 3600 AS ran_cpu,
           sum(beyond_s::float8 * cpus) / 3600 AS beyond_cpu
    FROM ({judged}) AS judged
    GROUP BY 1, 2, 3, 4
), by_type AS (
    -- A mix such as a100=1,v100=2 gives each type its part.
    SELECT coalesce(part[1], name) AS gpu_type, sum(wall * held) AS gpu_hours,
           sum(ran_wall * held) AS ran_longer_gpu_hours, sum(beyond_wall * held) AS beyond_gpu_hours
    FROM cell
    JOIN label ON label.id = gpu_type_id
    LEFT JOIN LATERAL regexp_matches(name, '([^,=]+)=(\d+)', 'g') AS part ON true,
    LATERAL (SELECT coalesce(part[2]::bigint, gpus) AS held) AS amount
    WHERE gpus > 0
    GROUP BY 1
)
SELECT CASE WHEN grouping(partition_id) = 0 THEN 'partition' WHEN grouping(user_id) = 0 THEN 'user' ELSE 'total' END AS _kind,
       label_name(coalesce(partition_id, user_id)) AS name,
       coalesce(sum(jobs), 0)::bigint AS jobs,
       count(DISTINCT user_id) AS users,
       coalesce(sum(wall), 0) AS wall_hours, sum(cpu) AS cpu_hours, sum(wall * gpus) AS gpu_hours,
       coalesce(sum(ran), 0)::bigint AS ran_longer_jobs,
       coalesce(sum(completed), 0)::bigint AS ran_longer_completed,
       count(DISTINCT user_id) FILTER (WHERE ran > 0) AS ran_longer_users,
       coalesce(sum(asked), 0)::bigint AS asked_longer_jobs,
       count(DISTINCT user_id) FILTER (WHERE asked > 0) AS asked_longer_users,
       coalesce(sum(unknown), 0)::bigint AS unknown_limit_jobs,
       coalesce(sum(ran_wall), 0) AS ran_longer_wall_hours, sum(ran_cpu) AS ran_longer_cpu_hours,
       sum(ran_wall * gpus) AS ran_longer_gpu_hours,
       coalesce(sum(beyond_wall), 0) AS beyond_wall_hours, sum(beyond_cpu) AS beyond_cpu_hours,
       sum(beyond_wall * gpus) AS beyond_gpu_hours,
       CASE WHEN grouping(partition_id, user_id) = 3
            THEN (SELECT coalesce(json_agg(by_type ORDER BY gpu_type), '[]') FROM by_type) END AS gpu_types
FROM cell
GROUP BY GROUPING SETS ((), (partition_id), (user_id))
HAVING grouping(user_id) = 1 OR sum(ran + asked) > 0
ORDER BY label_name(partition_id) = '(others)', label_name(partition_id) COLLATE "C",
         ran_longer_jobs DESC, beyond_wall_hours DESC, asked_longer_jobs DESC, label_name(user_id) COLLATE "C"
