SELECT max((used_minutes -> {resource})::numeric)::bigint AS used
FROM fair_share
WHERE cluster_id = {cluster} AND account = {source_name} AND login IS NOT DISTINCT FROM {owner}
