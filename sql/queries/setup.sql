SELECT id, name, to_json(parts) AS parts,
       (SELECT to_json(c) FROM slurm_config AS c WHERE cluster_id = id AND valid_to IS NULL) AS config,
       (SELECT json_agg(p ORDER BY array_position(listed.names, p.name))
        FROM slurm_partition AS p, cluster_part AS listed
        WHERE p.cluster_id = id AND valid_to IS NULL AND (listed.cluster_id, listed.part) = (id, 'partitions')) AS partitions,
       (SELECT json_object_agg(q.name, q) FROM slurm_qos AS q WHERE cluster_id = id AND valid_to IS NULL) AS qos,
       (SELECT to_json(a) FROM slurm_association AS a
        WHERE cluster_id = id AND valid_to IS NULL AND login IS NULL AND account = 'root' LIMIT 1) AS root
FROM (SELECT cluster_id AS id, array_agg(part) AS parts FROM cluster_part GROUP BY cluster_id) AS known
JOIN label USING (id)
WHERE name = coalesce({name}, name)
ORDER BY name
