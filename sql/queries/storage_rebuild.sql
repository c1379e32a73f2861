INSERT INTO storage_day (filesystem_id, measure, day, view, used)
SELECT filesystem_id, measure, day, view, sum(used)
FROM storage_reading JOIN storage_owner ON id = owner_id
GROUP BY filesystem_id, measure, day, view
