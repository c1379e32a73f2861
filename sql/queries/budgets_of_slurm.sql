-- Each account's GrpTRESMins, in the period between two of Slurm's resets. Its weeks begin on Sunday.
SELECT account AS "group", label_name(a.cluster_id) AS cluster,
       CASE WHEN key LIKE 'gres/gpu%' THEN 'gpu' ELSE key END || '_hours' AS measure,
       substring(key FROM '^gres/gpu:(.*)') AS gpu_type, value::float8 / 60 AS budget, nullif(half_life_s, 0) AS half_life_s,
       (SELECT max((used_minutes -> key)::float8) / 60 FROM fair_share AS f
        WHERE f.cluster_id = a.cluster_id AND f.account = a.account AND f.login IS NULL) AS counted,
       first_day - date '1970-01-01' AS first_day, (first_day + length)::date - 1 - date '1970-01-01' AS last_day
FROM slurm_association AS a
CROSS JOIN jsonb_each(limits -> 'group_minutes')
LEFT JOIN slurm_config AS config ON config.cluster_id = a.cluster_id AND config.valid_to IS NULL
LEFT JOIN (SELECT name, date_trunc(unit, ({day}::date + shift)::timestamp)::date - shift AS first_day, length::interval
           FROM (VALUES ('daily', 'day', 0, '1 day'), ('weekly', 'week', 1, '7 days'), ('monthly', 'month', 0, '1 month'),
                        ('quarterly', 'quarter', 0, '3 months'), ('yearly', 'year', 0, '1 year')
                ) AS resets (name, unit, shift, length)) AS reset ON reset.name = usage_reset
WHERE a.valid_to IS NULL AND login IS NULL AND account <> 'root' AND value > '0'
  AND (key IN ('cpu', 'billing', 'gres/gpu') OR key LIKE 'gres/gpu:%')
ORDER BY 1, 2, 3, 4
