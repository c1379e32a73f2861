SELECT id FROM label WHERE name = {name}
