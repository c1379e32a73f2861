-- What each list of nodes did in whole months, which begin and end so many days into the period.
SELECT text, day - {from}::date, (day + interval '1 month')::date - {from}::date, cpu_ms, gpu_ms
FROM node_month
WHERE cluster_id = {cluster} AND day >= to_timestamp({opens})::date AND day < to_timestamp({closes})::date
