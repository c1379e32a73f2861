-- One cluster that is up to date will do, since another may have been retired. A collector vouches for an idle one.
SELECT last_day, current_date - greatest(last_day, (SELECT max(last_time)::date FROM collected_span)) AS age_days,
       EXISTS (SELECT FROM membership) AS has_people,
       (SELECT label_name(twin.cluster_id)
        FROM run JOIN run AS twin USING (job_number, task, submit, user_id)
        WHERE run.cluster_id = unnamed.id AND twin.cluster_id <> unnamed.id
          AND EXISTS (SELECT FROM seen_partition WHERE cluster_id <> unnamed.id)
        LIMIT 1) AS twin_cluster
FROM (SELECT max(day) AS last_day FROM usage_day) AS stored
LEFT JOIN label AS unnamed ON name = 'default'
