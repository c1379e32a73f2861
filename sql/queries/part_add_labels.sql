-- Scopes go by labels, and a member or an account may have no stored run yet.
INSERT INTO label
SELECT (SELECT max(id) FROM label) + row_number() OVER (ORDER BY name), name
FROM (SELECT unnest(ARRAY[account, login, parent]) AS name FROM slurm_association WHERE valid_to IS NULL
      UNION SELECT unnest(ARRAY[account, login]) FROM slurm_coordinator WHERE valid_to IS NULL
      UNION SELECT unnest(ARRAY[account, login]) FROM queued_job
      EXCEPT SELECT name FROM label) AS unseen
WHERE name IS NOT NULL
