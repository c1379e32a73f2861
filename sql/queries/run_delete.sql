WITH deleted AS (DELETE FROM stored_run WHERE ctid = ANY ({places}::tid[]) RETURNING listed_at)
SELECT DISTINCT date_trunc('day', listed_at, 'UTC') FROM deleted
