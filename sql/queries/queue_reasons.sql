SELECT DISTINCT reason FROM queued_job WHERE state = 'PENDING' AND reason IS NOT NULL
