-- The start of a job that waits for its --begin is its owner's wish, not the scheduler's plan.
INSERT INTO planned_start
SELECT cluster_id, raw_number, submit, start_time
FROM queued_job
WHERE cluster_id = {cluster} AND state = 'PENDING' AND reason IS DISTINCT FROM 'BeginTime'
  AND submit IS NOT NULL AND start_time IS NOT NULL
ON CONFLICT DO NOTHING
