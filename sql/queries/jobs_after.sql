AND ({sort_value}, listed_at, job_number, cluster_id, part, part_submit) {beyond}
    ({after_value}::float8, to_timestamp({after_listed}), {after_number}::bigint, {after_cluster}::bigint,
     {after_part}::bigint, to_timestamp({after_submit}))
