-- It only grows, so collectors may finish in any order. greatest and least ignore a NULL.
INSERT INTO collected_span AS stored (cluster_id, first_time, last_time, since, oldest_sign)
SELECT id, to_timestamp({first}), to_timestamp({last}),
       to_timestamp(nullif({since}::bigint, 0)), to_timestamp(nullif({oldest_sign}::bigint, 0))
FROM label
WHERE name = {cluster}
ON CONFLICT (cluster_id) DO UPDATE
SET first_time = least(stored.first_time, excluded.first_time),
    last_time = greatest(stored.last_time, excluded.last_time),
    since = coalesce(excluded.since, stored.since),
    oldest_sign = least(stored.oldest_sign, excluded.oldest_sign)
