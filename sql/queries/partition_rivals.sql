-- The partitions of a higher tier that share a node with this one. With no nodes known, any of a higher tier.
SELECT coalesce(json_agg(rival.name ORDER BY rival.name), '[]') AS names
FROM slurm_partition AS own JOIN slurm_partition AS rival USING (cluster_id)
WHERE cluster_id = {cluster} AND own.name = {partition} AND own.valid_to IS NULL AND rival.valid_to IS NULL
  AND rival.priority_tier > own.priority_tier
  AND (SELECT coalesce(bool_or(partitions @> ARRAY[own.name, rival.name]), true)
       FROM slurm_node AS node WHERE node.cluster_id = own.cluster_id AND node.valid_to IS NULL)
