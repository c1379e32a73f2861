-- Where Slurm's partitions have not been read: those in which jobs started in the last four weeks of the data.
-- So a cluster that has long been silent beside others has none, unless it is asked for by name.
-- If the jobs name none, there is one row with no name.
WITH seen AS (
    SELECT label_name(partition_id) AS name, last_day FROM seen_partition WHERE cluster_id = {cluster}
)
SELECT name FROM seen
WHERE last_day > (SELECT max(last_day) FROM seen_partition WHERE cluster_id = {cluster} OR {name}::text IS NULL) - 28
  AND (name IS NOT NULL OR (SELECT count(name) FROM seen) = 0)
ORDER BY name
