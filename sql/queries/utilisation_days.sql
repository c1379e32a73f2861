-- A row for each of the days, and one for each of the months, under its first day.
SELECT day - {from}::date, is_month, sum(cpu_ms::float8)::bigint, sum(gpu_ms::float8)::bigint,
       (sum(cpu_ms::float8) FILTER (WHERE gpu_type_id = 0))::bigint
FROM (SELECT 0 AS is_month, * FROM usage_day UNION ALL SELECT 1, * FROM usage_month) AS sums
WHERE cluster_id = {cluster}
  AND (is_month = 0 AND day = ANY ({days}::date[]) OR is_month = 1 AND day = ANY ({months}::date[]))
GROUP BY day, is_month
