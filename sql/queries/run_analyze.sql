-- Only the columns that plans depend on; autovacuum sees to the rest.
ANALYZE label,
        stored_run (job_number, task, raw_number, submit, listed_at, start_time, end_time, next_submit, wait_s, jobs,
                    superseded, wait_unknown, cluster_id, user_id, account_id, unix_group_id, partition_id, qos_id,
                    state_id, gpu_type_id, elapsed_s, cpus),
        partition_day (day, cluster_id, partition_id, gpu_type_id), name_month (day, cluster_id), node_month (day, cluster_id),
        listed_day (day, cluster_id),
        usage_day (day, cluster_id, user_id, account_id, unix_group_id, partition_id, qos_id, gpu_type_id),
        usage_month (day, cluster_id, user_id, account_id, unix_group_id, partition_id, qos_id, gpu_type_id),
        usage_year (day, cluster_id, user_id, account_id, unix_group_id, partition_id, qos_id, gpu_type_id)
