SELECT part FROM cluster_part WHERE label_name(cluster_id) = {cluster}
