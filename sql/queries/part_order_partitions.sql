UPDATE cluster_part
SET names = ARRAY(SELECT item ->> 'name' FROM jsonb_array_elements({rows}::jsonb) AS item)
WHERE cluster_id = {cluster} AND part = {part}
