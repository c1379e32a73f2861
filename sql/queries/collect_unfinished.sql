-- After an outage slurmdbd may hear of a job's end first, and call it "allocation" until the rest arrives.
SELECT job_number, task
FROM run
WHERE cluster_id = (SELECT id FROM label WHERE name = {cluster})
  AND (end_time IS NULL AND NOT superseded
       OR listed_at > now() - interval '2 days' AND partition_id = 0 AND name = 'allocation')
