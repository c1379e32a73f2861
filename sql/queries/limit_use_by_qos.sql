 -- A job counts against its own QOS and its partition's. A partition's QOS is seldom a job's own.
 AND (partitions && ARRAY(SELECT name FROM slurm_partition AS p
                          WHERE p.cluster_id = {cluster} AND valid_to IS NULL AND p.qos = {source_name})
      OR coalesce(qos, CASE WHEN {is_partitions} THEN '' END) = {source_name})
