-- What each cluster's accounting would have to record for the GPUs of its nodes. One type needs no name.
WITH kind AS (
    SELECT DISTINCT cluster_id, lower(key) AS type
    FROM slurm_node, jsonb_each(gpus) WHERE valid_to IS NULL AND value::integer > 0
), needed AS (
    SELECT cluster_id, 'gres/gpu' AS tres FROM kind
    UNION
    SELECT cluster_id, 'gres/gpu:' || type FROM kind
    WHERE type <> 'untyped' AND cluster_id IN (SELECT cluster_id FROM kind GROUP BY cluster_id HAVING count(*) > 1)
)
SELECT label_name(cluster_id) AS cluster, 'gres/gpu' = ANY (accounted_tres) AS counts_gpus,
       (SELECT string_agg(tres, ',' ORDER BY tres) FROM needed
        WHERE needed.cluster_id = config.cluster_id AND tres <> ALL (lower(accounted_tres::text)::text[])) AS missing
FROM slurm_config AS config
WHERE valid_to IS NULL AND accounted_tres IS NOT NULL
  AND EXISTS (SELECT FROM cluster_part WHERE cluster_id = config.cluster_id AND part = 'nodes')
ORDER BY 1
