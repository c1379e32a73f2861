-- As utilisation_runs.sql, for whole months. Each list of nodes has one run, which lasts the month.
SELECT text, day::timestamptz, (day + interval '1 month')::timestamptz, cpu_ms, gpu_ms
FROM node_month
WHERE cluster_id = {cluster} AND day >= to_timestamp({opens})::date AND day < to_timestamp({closes})::date
