SELECT id, name FROM label WHERE id IN (SELECT filesystem_id FROM storage_owner) ORDER BY name
