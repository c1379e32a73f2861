SELECT label_name(cluster_id) AS cluster, share, usage
FROM fair_share
WHERE {by_account} AND account = {name} AND login IS NULL AND share IS NOT NULL AND usage IS NOT NULL
  AND coalesce({cluster}::text = label_name(cluster_id), true)
ORDER BY 1
