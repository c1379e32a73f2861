SELECT job_number, task
FROM run
WHERE end_time IS NULL AND NOT superseded AND cluster_id = (SELECT id FROM label WHERE name = {cluster})
