-- Every partition that the cluster has or had.
SELECT label_name(partition_id) COLLATE "C" AS name FROM seen_partition WHERE cluster_id = {cluster} AND partition_id <> 0
UNION
SELECT name FROM slurm_partition WHERE cluster_id = {cluster}
ORDER BY name
