-- First a view that has the very group that was asked for. Then one whose holders stand for groups, unless it
-- has less than half of what the users' has, and so covers only some. Then the users', by their membership.
{has_group} AND (filesystem_id, view) IN (SELECT filesystem_id, view FROM part WHERE user_id = 0) DESC,
(filesystem_id, view) IN (SELECT filesystem_id, kind::text FROM holder WHERE is_known) AND 2 * used >= coalesce(of_users, 0) DESC,
array_position(ARRAY['user', 'project', 'fileset', 'directory', 'group'], view)
