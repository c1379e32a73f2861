-- A saved reservation may not say which partitions it touches, and then counts for all.
SELECT label_name(cluster_id) AS cluster, name, start_time AS start, end_time AS "end", node_list,
       to_json(partitions) AS partitions
FROM reservation
WHERE cluster_id = {cluster} AND is_maintenance AND coalesce(end_time, 'infinity') > now()
  AND ({partition}::text IS NULL OR partitions IS NULL OR {partition} = ANY (partitions))
ORDER BY start_time, name
