SELECT id, name, to_json(parts) AS parts,
       (SELECT to_json(c) FROM slurm_config AS c WHERE cluster_id = id AND valid_to IS NULL) AS config,
       (SELECT json_agg(p ORDER BY array_position(listed.names, p.name))
        FROM slurm_partition AS p, cluster_part AS listed
        WHERE p.cluster_id = id AND valid_to IS NULL AND (listed.cluster_id, listed.part) = (id, 'partitions')) AS partitions,
       (SELECT json_object_agg(q.name, q) FROM slurm_qos AS q WHERE cluster_id = id AND valid_to IS NULL) AS qos,
       -- What the percentages of each relative QOS are of: the nodes of its partition, else all.
       (SELECT json_object_agg(q.name, (
                SELECT json_object_agg(resource, amount)
                FROM (SELECT resource, sum(amount) AS amount
                      FROM slurm_node AS n, LATERAL (
                          VALUES ('cpu', n.cpus::bigint), ('node', 1), ('mem', n.memory_mib)
                          UNION ALL
                          SELECT unnest(ARRAY['gres/gpu', 'gres/gpu:' || lower(key)]), value::bigint FROM jsonb_each_text(n.gpus)
                      ) AS has (resource, amount)
                      WHERE n.cluster_id = id AND n.valid_to IS NULL AND (owners IS NULL OR n.partitions && owners)
                      GROUP BY resource) AS sums))
        FROM slurm_qos AS q, LATERAL (
            SELECT array_agg(p.name) AS owners FROM slurm_partition AS p WHERE p.cluster_id = id AND p.valid_to IS NULL AND p.qos = q.name
        ) AS of_partitions
        WHERE q.cluster_id = id AND q.valid_to IS NULL AND 'Relative' = ANY (q.flags)) AS relative_to,
       (SELECT to_json(a) FROM slurm_association AS a
        WHERE cluster_id = id AND valid_to IS NULL AND login IS NULL AND account = 'root' LIMIT 1) AS root
FROM (SELECT cluster_id AS id, array_agg(part) AS parts FROM cluster_part GROUP BY cluster_id) AS known
JOIN label USING (id)
WHERE name = coalesce({name}, name)
ORDER BY name
