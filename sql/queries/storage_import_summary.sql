SELECT (SELECT name FROM label WHERE id = filesystem_id) AS filesystem, view,
       count(DISTINCT day) AS days, min(day) AS first_day, max(day) AS last_day,
       (array_agg(used ORDER BY day DESC) FILTER (WHERE measure = 'bytes'))[1] AS bytes,
       (array_agg(used ORDER BY day DESC) FILTER (WHERE measure = 'files'))[1] AS files
FROM touched JOIN storage_day USING (filesystem_id, measure, day, view)
GROUP BY filesystem_id, view
ORDER BY filesystem, view
