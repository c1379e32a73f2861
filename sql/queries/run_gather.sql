-- A requeue gives a run a new Submit. This lists it with the rest of its job, or of its array, again.
-- An id can be used again: outside arrays, a job ends with the run that no other replaced.
WITH uneven AS (
    SELECT job_number FROM run WHERE job_number = ANY ({numbers}::bigint[])
    GROUP BY job_number HAVING min(listed_at) < max(submit)
), member AS (
    SELECT ctid AS place, listed_at, submit, job_number, cluster_id, user_id, task <> -1 AS in_array,
           count(*) FILTER (WHERE task = -1 AND NOT superseded)
               OVER (PARTITION BY job_number, cluster_id, user_id, task <> -1 ORDER BY submit
                     ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS jobs_before
    FROM stored_run
    WHERE job_number = ANY (ARRAY(TABLE uneven))
), listed AS (
    SELECT place, listed_at,
           first_value(submit) OVER (PARTITION BY job_number, cluster_id, user_id, in_array, jobs_before ORDER BY submit
                                     RANGE make_interval(secs => {family_s}) PRECEDING) AS first_submit
    FROM member
), taken AS (
    -- An UPDATE would leave HOT chains. PostgreSQL then withholds the indexes that a first import builds until it commits.
    DELETE FROM stored_run AS run USING listed
    WHERE run.ctid = place AND listed.listed_at <> first_submit
    RETURNING run, listed.listed_at, first_submit,
              extract(epoch FROM coalesce(end_time, start_time + elapsed_s * interval '1 s', submit) - first_submit) AS stay_s
), put_back AS (
    INSERT INTO stored_run
    SELECT moved.* FROM taken, jsonb_populate_record(run, jsonb_build_object('listed_at', first_submit)) AS moved
)
SELECT date_trunc('day', instant, 'UTC'), max(stay_s)::bigint
FROM taken, LATERAL (VALUES (listed_at), (first_submit)) AS either (instant)
GROUP BY 1
