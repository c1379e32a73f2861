-- What changed from one reading to the next, in the partition or in its QOS. The first reading is no change.
WITH version AS (
    SELECT * FROM slurm_partition WHERE cluster_id = {cluster} AND name = {partition}
), own_qos AS (
    SELECT * FROM slurm_qos WHERE cluster_id = {cluster} AND name IN (SELECT qos FROM version)
), moment AS (
    SELECT valid_from AS at FROM version UNION SELECT valid_to FROM version WHERE valid_to IS NOT NULL
    UNION SELECT valid_from FROM own_qos
), state AS (
    SELECT at, p.name IS NOT NULL AS present,
           -- A relative QOS has percentages, not counts.
           p.qos IS NULL OR q.name IS NOT NULL AND ('Relative' = ANY (q.flags)) IS NOT TRUE AS knows_qos,
           jsonb_build_object(
               'state', p.state, 'nodes', p.nodes, 'cpus', p.cpus, 'time_limit_s', p.time_limit_s,
               'default_time_s', p.default_time_s, 'max_nodes', p.max_nodes,
               'default_mem_per_cpu_mib', p.default_mem_per_cpu, 'max_mem_per_cpu_mib', p.max_mem_per_cpu,
               'default_mem_per_node_mib', p.default_mem_per_node, 'max_mem_per_node_mib', p.max_mem_per_node,
               'max_cpus', q.limits -> 'job' -> 'cpu', 'max_gpus', q.limits -> 'job' -> 'gres/gpu') AS fields
    FROM moment
    LEFT JOIN version AS p ON at >= p.valid_from AND at < coalesce(p.valid_to, 'infinity')
    LEFT JOIN own_qos AS q ON q.name = p.qos AND at >= q.valid_from AND at < coalesce(q.valid_to, 'infinity')
), step AS (
    SELECT *, lag(present, 1, false) OVER by_time AS was_present, lag(knows_qos) OVER by_time AS knew_qos,
           lag(fields) OVER by_time AS old_fields
    FROM state WINDOW by_time AS (ORDER BY at)
)
SELECT at, key AS field, old_fields -> key AS "from", value AS "to"
FROM step, jsonb_each(fields)
WHERE present AND was_present AND value <> old_fields -> key AND (knew_qos AND knows_qos OR key NOT IN ('max_cpus', 'max_gpus'))
UNION ALL
SELECT at, CASE WHEN present THEN 'created' ELSE 'retired' END, NULL, NULL
FROM step
WHERE present <> was_present AND at > (SELECT min(valid_from) FROM slurm_partition WHERE cluster_id = {cluster})
ORDER BY at DESC, field
LIMIT 50
