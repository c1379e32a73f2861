-- First a view in which the very group that was asked for has a figure.
(filesystem_id, view) IN (SELECT filesystem_id, view FROM part WHERE user_id = 0 AND group_name = {asked_group}
                            AND EXISTS (SELECT FROM storage_reading WHERE owner_id = part.owner_id AND used IS NOT NULL OFFSET 0)) DESC,
-- Then one whose holders stand for the groups in question, unless it has under half of what the users' has.
(filesystem_id, view) IN (SELECT filesystem_id, kind::text FROM part JOIN holder USING (filesystem_id, kind, holder_id) WHERE is_known)
    AND 2 * used >= coalesce(of_users, 0) DESC,
array_position(ARRAY['user', 'project', 'fileset', 'directory', 'group'], view)
