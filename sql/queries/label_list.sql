SELECT id, name FROM label WHERE id > 0 ORDER BY id
