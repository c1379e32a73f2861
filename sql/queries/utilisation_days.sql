SELECT day - {from}::date, sum(cpu_ms::float8)::bigint, sum(gpu_ms::float8)::bigint,
       (sum(cpu_ms::float8) FILTER (WHERE gpu_type_id = 0))::bigint
FROM partition_day
WHERE cluster_id = {cluster} AND day BETWEEN {from}::date AND {to}::date
GROUP BY day
