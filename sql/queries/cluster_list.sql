SELECT DISTINCT label_name(cluster_id) FROM seen_partition ORDER BY 1
