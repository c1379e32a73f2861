(SELECT label.id AS partition_id, value::integer AS new_limit_s
 FROM jsonb_each_text({limits_by_name}::jsonb) JOIN label ON label.name = key) AS proposed
