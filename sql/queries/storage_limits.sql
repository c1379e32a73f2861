-- The limits of a user, or of a group's holders: those of one view, and never those of its members.
WITH {parts}, reading AS (
    {quota_readings}
)
SELECT DISTINCT ON (filesystem_id, measure) label_name(filesystem_id), measure = 'files', storage_amount(sum(capacity))
FROM reading
WHERE capacity IS NOT NULL AND (view = 'user') = {of_user}
GROUP BY filesystem_id, measure, view
ORDER BY filesystem_id, measure, array_position(ARRAY['project', 'fileset', 'directory', 'group'], view)
