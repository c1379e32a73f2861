SELECT count(*) AS nodes, to_json((array_agg(name ORDER BY name))[1:4]) AS names, cpus, memory_mib, gpus,
       coalesce(to_json(features), '[]') AS features,
       sum((NOT takes_jobs)::integer) AS unavailable, max(threads_per_core) AS threads_per_core
FROM slurm_node LEFT JOIN node_state USING (cluster_id, name)
WHERE cluster_id = {cluster} AND valid_to IS NULL AND {partition} = ANY (partitions)
GROUP BY cpus, memory_mib, gpus, slurm_node.features
ORDER BY count(*) DESC, min(name)
