-- The first key is "coll" in ASCII.
SELECT pg_try_advisory_lock(1668246636, id) FROM label WHERE name = {cluster}
