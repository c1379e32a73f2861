-- The runs that started in the period, each against its partition's new limit.
-- One whose own limit was no longer is untouched, even if Slurm's grace let it pass that by some seconds.
SELECT r.*, new_limit_s, beyond_s, coalesce(r.time_limit_s > new_limit_s, false) AS asked_longer,
       -- A requeued job counts once, by the run that is hit hardest.
       row_number() OVER (PARTITION BY r.job_number, r.task, r.listed_at
                          ORDER BY beyond_s DESC, r.time_limit_s > new_limit_s IS TRUE DESC, r.submit DESC) = 1 AS counts
FROM run AS r
LEFT JOIN {limits} USING (partition_id),
LATERAL (SELECT CASE WHEN r.time_limit_s <= new_limit_s THEN 0
                     ELSE greatest(r.elapsed_s - new_limit_s, 0) END AS beyond_s) AS excess
WHERE r.start_time >= {from}::date AND r.start_time < {to}::date + 1 {where}
