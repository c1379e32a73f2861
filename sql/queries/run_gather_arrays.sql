-- A requeue gives a task a new Submit. This lists it with the rest of its array again.
WITH member AS (
    SELECT ctid AS place, listed_at,
           first_value(submit) OVER (PARTITION BY job_number, cluster_id, user_id ORDER BY submit
                                     RANGE make_interval(secs => {family_s}) PRECEDING) AS first_submit
    FROM run
    WHERE job_number = ANY ({arrays}::bigint[]) AND task <> -1
), moved AS (
    UPDATE run SET listed_at = first_submit
    FROM member
    WHERE run.ctid = place AND member.listed_at <> first_submit
    RETURNING extract(epoch FROM coalesce(end_time, start_time + elapsed_s * interval '1 s', submit) - first_submit) AS stay_s
)
SELECT max(stay_s)::bigint FROM moved
