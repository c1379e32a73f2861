-- Where a holder has no figure of its own, its users' parts stand in.
SELECT snapshot.filesystem_id, snapshot.measure, snapshot.day, is_last, user_id, group_name, departed, reading.used
FROM snapshot
JOIN part ON part.filesystem_id = snapshot.filesystem_id AND snapshot.view IN (part.view, part.kind::text)
         AND snapshot.day >= first_day AND snapshot.day < next_day
CROSS JOIN LATERAL (SELECT used FROM storage_reading
                    WHERE owner_id = part.owner_id AND measure = snapshot.measure AND day = snapshot.day OFFSET 0) AS reading
WHERE reading.used IS NOT NULL AND (part.view = snapshot.view OR NOT EXISTS (
    SELECT FROM storage_owner AS whole JOIN storage_reading ON owner_id = id
    WHERE (whole.filesystem_id, whole.user_id, whole.kind, whole.holder_id) = (part.filesystem_id, 0, part.kind, part.holder_id)
      AND measure = snapshot.measure AND day = snapshot.day AND used IS NOT NULL))
