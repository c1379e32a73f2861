-- Each budget's hours by day, sub-groups included, from one pass over the daily sums.
WITH RECURSIVE budget AS (
    SELECT * FROM unnest({groups}::text[], {clusters}::text[], {measures}::text[], {gpu_types}::text[], {first_days}::date[],
                         {of_slurm}::boolean[])
        WITH ORDINALITY AS given (name, cluster, measure, gpu_type, first_day, of_slurm, place)
), family AS (
    SELECT place, id FROM budget JOIN label USING (name)
    UNION
    SELECT place, group_id FROM group_parent JOIN family ON parent_id = id WHERE {by_account} OR NOT from_slurm
), daily AS (
    SELECT {group} AS id, day, cluster_id, gpu_type_id, qos_id,
           sum(cpu_ms) AS cpu_ms, sum(gpu_ms) AS gpu_ms, sum(billing_ms) AS billing_ms
    FROM usage_day AS r
    WHERE day BETWEEN {first_day}::date AND {last_day}::date AND {group} IN (SELECT id FROM family)
    GROUP BY 1, 2, 3, 4, 5
), weight AS (
    SELECT cluster_id, id AS qos_id, usage_factor FROM slurm_qos JOIN label USING (name) WHERE valid_to IS NULL AND usage_factor >= 0
)
SELECT place - 1, day - date '1970-01-01',
       sum(CASE measure WHEN 'cpu_hours' THEN cpu_ms WHEN 'gpu_hours' THEN gpu_ms ELSE billing_ms END
           * CASE WHEN of_slurm THEN least(coalesce(usage_factor, 1), 1e4) ELSE 1 END::numeric)::bigint
FROM budget JOIN family USING (place) JOIN daily USING (id) LEFT JOIN weight USING (cluster_id, qos_id)
WHERE day >= first_day AND (cluster = '' OR cluster = label_name(cluster_id)) AND (gpu_type = '' OR gpu_type = label_name(gpu_type_id))
GROUP BY 1, 2
ORDER BY 1, 2
