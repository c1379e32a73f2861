-- No view that a file had a part in is empty: a reading goes only where another takes its place.
-- It goes owner by owner, as the index does.
INSERT INTO storage_day (filesystem_id, measure, day, view, used)
SELECT filesystem_id, measure, sums.day, view, sums.used
FROM (SELECT filesystem_id, measure, view, array_agg(day) AS days FROM touched GROUP BY filesystem_id, measure, view) AS changed,
     LATERAL (SELECT day, sum(used) AS used
              FROM storage_owner AS owner,
                   LATERAL (SELECT day, used FROM storage_reading
                            WHERE (owner_id, measure) = (owner.id, changed.measure) AND day = ANY (changed.days)
                            OFFSET 0) AS stored
              WHERE (owner.filesystem_id, owner.view) = (changed.filesystem_id, changed.view)
              GROUP BY day) AS sums
ON CONFLICT (filesystem_id, measure, day, view) DO UPDATE SET used = excluded.used
