-- As applications.sql, for whole months. Their users are packed, as core/import/number_list.h says.
SELECT text, string_agg(users, ''), sum(jobs), sum(cpu_ms::float8)::bigint,
       CASE WHEN sum(runs_knowing_gpus) > 0 THEN sum(gpu_ms::float8)::bigint END
FROM name_month AS r
WHERE true {where}
GROUP BY text
