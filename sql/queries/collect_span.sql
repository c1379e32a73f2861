SELECT extract(epoch FROM first_time)::bigint, extract(epoch FROM last_time)::bigint,
       extract(epoch FROM since)::bigint, extract(epoch FROM oldest_sign)::bigint
FROM collected_span JOIN label ON id = cluster_id
WHERE name = {cluster}
