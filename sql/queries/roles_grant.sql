-- The reader also gets the tables that later migrations make. Until PostgreSQL 15, anybody could create in public.
DO $$ BEGIN
    REVOKE ALL ON DATABASE {database} FROM PUBLIC;
    GRANT CONNECT ON DATABASE {database} TO {reader};
    GRANT CREATE ON SCHEMA public TO {writer};
    REVOKE CREATE ON SCHEMA public FROM PUBLIC;
    GRANT SELECT ON ALL TABLES IN SCHEMA public TO {reader};
    ALTER DEFAULT PRIVILEGES FOR ROLE {writer} GRANT SELECT ON TABLES TO {reader};
END $$
