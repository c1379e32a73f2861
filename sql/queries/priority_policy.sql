WITH config AS (
    SELECT * FROM slurm_config WHERE cluster_id = {cluster} AND valid_to IS NULL AND priority_type IS NOT NULL
), named AS (
    SELECT key AS factor, value::bigint AS weight FROM config, jsonb_each(priority_weights)
    UNION ALL
    SELECT 'tres', sum(found[1]::bigint)::bigint FROM config, regexp_matches(priority_tres, '=(\d+)', 'g') AS found
), weighty AS (
    SELECT factor, weight, weight / sum(weight) OVER ()::float8 AS share
    FROM named, config WHERE weight > 0 AND priority_type = 'multifactor'
)
SELECT label_name(cluster_id) AS cluster,
       CASE WHEN EXISTS (TABLE weighty) THEN 'multifactor' ELSE 'fifo' END AS kind,
       (SELECT coalesce(json_agg(weighty ORDER BY weight DESC, factor), '[]') FROM weighty) AS weights,
       favor_small AS favors_small, max_age_s, half_life_s, scheduler_type = 'backfill' AS backfill
FROM config
