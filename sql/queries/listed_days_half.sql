-- The rows of the even days, or of the odd. Its places are those of a list with arrays folded; see jobs_page.sql.
-- A CTE or a subplan would keep it from a worker.
SELECT day, cluster_id, first_end, last_submit, lowest, highest, state_ids, mixes_names, name
FROM (SELECT to_timestamp(86400 * number) FROM unnest({days}) AS number WHERE number % 2 = half ORDER BY 1) AS days (day),
     LATERAL (
    SELECT *
    FROM (SELECT cluster_id, min(first_end) AS first_end, max(last_submit) AS last_submit,
                 bool_or(mixes_names) AS mixes_names,
                 array_agg(lowest ORDER BY state_id NULLS FIRST) AS lowest,
                 array_agg(highest ORDER BY state_id NULLS FIRST) AS highest,
                 array_agg(state_id ORDER BY state_id) FILTER (WHERE state_id IS NOT NULL) AS state_ids
          FROM (
{extremes}) AS by_state
          GROUP BY cluster_id) AS figures
    FULL JOIN (
        SELECT cluster_id,
               CASE WHEN count(*) <= 2000 AND sum(octet_length(name)) <= 64000 AND max(octet_length(name)) <= 256
                    THEN string_agg(name, E'\n' ORDER BY name) FILTER (WHERE octet_length(name) <= 256) END AS name
        FROM (SELECT DISTINCT cluster_id, coalesce(name, '') COLLATE "C" AS name FROM {runs_of_day}) AS once
        GROUP BY cluster_id) AS names USING (cluster_id)
    OFFSET 0) AS of_day
