SELECT source, nullif(cluster, '') AS cluster,
       CASE WHEN error IS NOT NULL THEN 'failing'
            WHEN source = 'collector' AND succeeded_at < now() - interval '15 min' THEN 'late'
            ELSE 'ok' END AS state,
       succeeded_at, extract(epoch FROM now() - succeeded_at)::bigint AS age_s, failed_at, error
FROM source_status
ORDER BY source, cluster NULLS LAST
