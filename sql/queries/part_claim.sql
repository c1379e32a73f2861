-- No row comes back if a later reading is stored. What only adds to history may be of any age.
INSERT INTO cluster_part AS stored (cluster_id, part, taken_at)
VALUES ({cluster}, {part}, to_timestamp({at}))
ON CONFLICT (cluster_id, part) DO UPDATE SET taken_at = greatest(stored.taken_at, excluded.taken_at)
    WHERE stored.taken_at <= excluded.taken_at OR stored.part IN ('past_reservations', 'node_events')
RETURNING part
