SELECT id, name FROM label ORDER BY id
