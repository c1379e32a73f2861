-- Its places are those of a list with arrays folded; see jobs_page.sql.
WITH days (day) AS (
    SELECT to_timestamp(86400 * number) FROM unnest({days}) AS number ORDER BY 1
), fresh AS (
    SELECT day, of_day.*
    FROM days, LATERAL (
        WITH listed AS NOT MATERIALIZED (
            SELECT * FROM run AS r WHERE listed_at >= day AND listed_at < day + interval '24 h' AND {is_listed}
        ), words AS MATERIALIZED (
            SELECT DISTINCT cluster_id, state_id, coalesce(name, '') COLLATE "C" AS name FROM listed
        )
        SELECT cluster_id, min(first_end), max(last_submit), ARRAY[{lowest}] AS lowest, ARRAY[{highest}] AS highest,
               ARRAY(SELECT state_id FROM words WHERE cluster_id = places.cluster_id GROUP BY 1 ORDER BY 1),
               (SELECT CASE WHEN count(*) <= 2000 AND sum(octet_length(name)) <= 64000
                            THEN string_agg(name, E'\n') END
                FROM (SELECT DISTINCT name FROM words WHERE cluster_id = places.cluster_id ORDER BY 1 LIMIT 2001) AS names)
        FROM (SELECT cluster_id, max(submit) AS last_submit,
                     min(coalesce(end_time, start_time, '-infinity')) AS first_end {values}
              FROM listed
              GROUP BY job_number, listed_at, cluster_id, task = -1) AS places
        GROUP BY cluster_id
    ) AS of_day
), emptied AS (
    DELETE FROM listed_day WHERE day IN (TABLE days) AND (day, cluster_id) NOT IN (SELECT day, cluster_id FROM fresh)
)
INSERT INTO listed_day AS kept (day, cluster_id, first_end, last_submit, lowest, highest, state_ids, name)
TABLE fresh
ON CONFLICT (day, cluster_id) DO UPDATE
SET first_end = excluded.first_end, last_submit = excluded.last_submit, lowest = excluded.lowest,
    highest = excluded.highest, state_ids = excluded.state_ids,
    -- A running job changes its day every minute. This leaves a long text where it is on disk.
    name = CASE WHEN kept.name = excluded.name THEN kept.name ELSE excluded.name END
