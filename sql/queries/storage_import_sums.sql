-- No view that a file had a part in is empty: a reading goes only where another takes its place.
INSERT INTO storage_day (filesystem_id, measure, day, view, used)
SELECT touched.*,
       (SELECT sum((SELECT used FROM storage_reading WHERE (owner_id, measure, day) = (owner.id, touched.measure, touched.day)))
        FROM storage_owner AS owner
        WHERE (owner.filesystem_id, owner.view) = (touched.filesystem_id, touched.view))
FROM touched
ON CONFLICT (filesystem_id, measure, day, view) DO UPDATE SET used = excluded.used
