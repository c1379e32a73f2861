SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
       current_setting('server_encoding') = 'UTF8' AS is_utf8,
       (SELECT min(relname::text) FROM pg_class
        WHERE relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'migration'::regclass)
          AND relkind IN ('r', 'v') AND NOT has_table_privilege(oid, 'SELECT')) AS closed_table
