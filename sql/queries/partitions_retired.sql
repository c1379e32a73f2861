-- Those that ran jobs or were once read, and that Slurm no longer has.
WITH latest AS (
    SELECT DISTINCT ON (name) name, hidden, valid_to
    FROM slurm_partition WHERE cluster_id = {cluster} ORDER BY name, valid_to DESC NULLS FIRST
), used AS (
    SELECT label_name(partition_id) COLLATE "default" AS name, last_day
    FROM seen_partition WHERE cluster_id = {cluster} AND partition_id <> 0
)
SELECT label_name({cluster}) AS cluster, name, last_day AS last_used
FROM latest FULL JOIN used USING (name)
WHERE (latest.name IS NULL OR valid_to IS NOT NULL) AND (hidden IS NOT TRUE OR {sees_hidden})
  AND EXISTS (SELECT FROM cluster_part WHERE cluster_id = {cluster} AND part = 'partitions')
ORDER BY last_day DESC NULLS LAST, name
