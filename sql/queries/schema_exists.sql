-- Not to_regclass(), which may answer from a cache that is older than the writer's lock.
SELECT EXISTS (SELECT FROM pg_catalog.pg_class WHERE relname = 'migration' AND pg_catalog.pg_table_is_visible(oid))
