-- Its places are those of a list with arrays folded; see jobs_page.sql.
INSERT INTO listed_day (day, cluster_id, first_end, last_submit, lowest, highest, state_ids, name)
SELECT day, of_day.*
FROM (SELECT to_timestamp(86400 * number) FROM unnest({days}) AS number ORDER BY 1) AS days (day), LATERAL (
    WITH listed AS NOT MATERIALIZED (
        SELECT * FROM run AS r WHERE listed_at >= day AND listed_at < day + interval '24 h' AND {is_listed}
    ), figures AS (
        SELECT cluster_id, min(first_end), max(last_submit), ARRAY[{lowest}], ARRAY[{highest}]
        FROM (SELECT cluster_id, max(submit) AS last_submit,
                     min(coalesce(end_time, start_time + elapsed_s * interval '1 s', '-infinity')) AS first_end {values}
              FROM listed
              GROUP BY cluster_id, listed_at, job_number, task = -1) AS places
        GROUP BY cluster_id
    ), words AS (
        SELECT cluster_id, array_agg(DISTINCT state_id), string_agg(DISTINCT name, E'\n')
        FROM (SELECT DISTINCT cluster_id, state_id, name COLLATE "C" FROM listed) AS pairs
        GROUP BY cluster_id
    )
    SELECT * FROM figures JOIN words USING (cluster_id)
) AS of_day
