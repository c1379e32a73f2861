-- What slurmctld no longer lists was called off or, if it had begun, has ended early.
WITH gone AS (
    SELECT ctid AS place, start_time > to_timestamp({at}) AS never_began
    FROM reservation
    WHERE cluster_id = {cluster} AND coalesce(end_time, 'infinity') > to_timestamp({at})
      AND (name, start_time) NOT IN (SELECT name, start_time FROM jsonb_populate_recordset(NULL::reservation, {rows}::jsonb))
), called_off AS (
    DELETE FROM reservation USING gone WHERE ctid = place AND never_began
)
UPDATE reservation SET end_time = to_timestamp({at}) FROM gone WHERE ctid = place AND NOT never_began
