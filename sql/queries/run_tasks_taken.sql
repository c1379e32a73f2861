-- For each remainder of an array, by its place in the lists: the ranges of tasks that have a run of their own.
-- Task -1 is a run that is known only by the array's raw id, which Slurm gives to the last task.
SELECT place - 1, min(task), max(task)
FROM unnest({arrays}::bigint[], {clusters}::integer[], {users}::integer[], {submits}::bigint[])
         WITH ORDINALITY AS remainder (number, cluster, owner, submitted, place),
     LATERAL (
         SELECT task, task - dense_rank() OVER (ORDER BY task) AS stretch
         FROM run
         WHERE job_number = number AND task >= -1 AND cluster_id = cluster AND user_id = owner
           AND submit BETWEEN to_timestamp(submitted - {family_s}::bigint) AND to_timestamp(submitted + {family_s}::bigint)
     ) AS taken
GROUP BY place, stretch, task < 0
ORDER BY place
