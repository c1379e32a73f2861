 AND (coalesce(end_time, 'infinity') < to_timestamp({read_at}) OR NOT EXISTS (
    SELECT FROM queued_job AS job
    WHERE job.cluster_id = r.cluster_id
      AND job.id = job_id(job_number, task, het_number, het_offset)))
