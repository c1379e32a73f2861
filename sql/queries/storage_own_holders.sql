-- The caller's groups' holders, and a fileset of no group whose limit binds their own files.
OR r.user_id = 0 AND (r.group_name = ANY ({own_groups}::text[])
                      OR r.group_name = 'unassigned' AND r.kind = 'fileset' AND (r.filesystem_id, r.kind, r.holder_id)
                         IN (SELECT filesystem_id, kind, holder_id FROM storage_owner WHERE user_id = {user}))
