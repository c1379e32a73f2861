-- Clocks may differ by minutes; zones differ by a quarter of an hour or more.
SELECT (SELECT timezone FROM run_state WHERE EXISTS (SELECT FROM usage_day)) AS stored_zone,
       label_name(cluster_id) AS early_cluster, extract(epoch FROM listed_at - now())::bigint AS ahead_s
FROM run_state
LEFT JOIN (SELECT cluster_id, listed_at FROM run WHERE listed_at > now() + interval '10 min'
           ORDER BY listed_at DESC LIMIT 1) AS latest ON true
