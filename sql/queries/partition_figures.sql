-- For each partition of a cluster: its hardware, what is free, its queue and its recent waits.
WITH node AS (
    SELECT unnest(partitions) AS name, cpus, slurm_node.gpus AS gpus_by_type, total.gpus,
           -- What cannot be had without a CPU and some memory is not free.
           takes_jobs AND used_cpus < cpus AND coalesce(used_memory_mib < memory_mib, true) AS has_room,
           cpus - used_cpus AS idle_cpus, greatest(0, total.gpus - used.gpus) AS idle_gpus
    FROM slurm_node LEFT JOIN node_state USING (cluster_id, name),
         LATERAL (SELECT coalesce(sum(value::integer), 0) AS gpus FROM jsonb_each(slurm_node.gpus)) AS total,
         LATERAL (SELECT coalesce(sum(value::integer), 0) AS gpus FROM jsonb_each(used_gpus)) AS used
    WHERE cluster_id = {cluster} AND valid_to IS NULL
), hardware AS (
    SELECT name, count(*) AS nodes, sum(cpus) AS cpus, sum(gpus)::bigint AS gpus, max(cpus) AS most_cpus,
           coalesce(sum(idle_cpus) FILTER (WHERE has_room), 0) AS free_cpus,
           coalesce(sum(idle_gpus) FILTER (WHERE has_room), 0)::bigint AS free_gpus
    FROM node GROUP BY name
), types AS (
    SELECT name, json_agg(DISTINCT key ORDER BY key) AS gpu_types
    FROM node, jsonb_each(gpus_by_type) WHERE value::integer > 0 GROUP BY name
), queue AS (
    SELECT name.name,
           sum(coalesce(tasks, 1)) FILTER (WHERE state <> 'PENDING') AS jobs_running,
           sum(coalesce(tasks, 1)) FILTER (WHERE state = 'PENDING') AS jobs_pending
    FROM queued_job, unnest(partitions) AS name
    WHERE cluster_id = {cluster} GROUP BY name.name
), waited AS (
    SELECT label_name(partition_id) COLLATE "default" AS name, count(*) AS waits,
           percentile_cont(ARRAY[0.5, 0.9]) WITHIN GROUP (ORDER BY wait_s) AS at
    FROM run
    WHERE cluster_id = {cluster} AND wait_s IS NOT NULL AND listed_at >= to_timestamp({earliest})
      AND start_time >= now() - make_interval(days => {days})
    GROUP BY partition_id
)
SELECT name, nodes, cpus, gpus, most_cpus, free_cpus, free_gpus, gpu_types, jobs_running, jobs_pending,
       waits, at[1] AS wait_median_s, at[2] AS wait_p90_s
FROM hardware FULL JOIN types USING (name) FULL JOIN queue USING (name) FULL JOIN waited USING (name)
