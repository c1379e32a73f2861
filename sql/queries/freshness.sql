-- How old the oldest of some parts is, for each cluster that has one.
SELECT name AS cluster, min(taken_at) AS updated_at,
       greatest(0, extract(epoch FROM now() - min(taken_at)))::bigint AS age_s,
       EXISTS (SELECT FROM source_status
               WHERE source = 'collector' AND cluster IN (name, '') AND error IS NOT NULL AND failed_at >= min(taken_at)) AS failing
FROM cluster_part JOIN label ON id = cluster_id
WHERE part = ANY ({parts}::text[]) AND name = coalesce({name}, name)
GROUP BY name
ORDER BY name
