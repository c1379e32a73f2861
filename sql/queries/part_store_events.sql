-- When a drained node goes down, Slurm drops the open event for a later one. So a node's open event gives way.
WITH fresh AS (
    SELECT DISTINCT ON (node, start_time) {columns}
    FROM jsonb_populate_recordset(NULL::node_event, {rows}::jsonb)
    ORDER BY node, start_time, end_time DESC
), overtaken AS (
    UPDATE node_event AS stored
    SET end_time = (SELECT min(start_time) FROM fresh WHERE node = stored.node AND start_time > stored.start_time)
    WHERE cluster_id = {cluster} AND end_time IS NULL
      AND (node, start_time) NOT IN (SELECT node, start_time FROM fresh)
), written AS (
    INSERT INTO node_event AS stored (cluster_id, {columns})
    SELECT {cluster}, * FROM fresh
    ON CONFLICT (cluster_id, node, start_time) DO UPDATE
    SET end_time = coalesce(excluded.end_time, stored.end_time), state = excluded.state, reason = excluded.reason
    RETURNING xmax = 0 AS is_new
)
SELECT count(*) FILTER (WHERE is_new), 0 FROM written
