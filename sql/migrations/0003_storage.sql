-- Daily snapshots of what the file systems hold. Whose group a snapshot counts for is worked out when asked.

CREATE TYPE storage_measure AS ENUM ('bytes', 'files');

-- What holds files, besides a user. A group is a Unix group, or whatever a file calls one.
CREATE TYPE storage_kind AS ENUM ('none', 'project', 'fileset', 'directory', 'group');

-- A user, a holder, a user's part of a holder or, with neither, the whole file system.
CREATE TABLE storage_owner (
    id            integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    filesystem_id integer NOT NULL,
    user_id       integer NOT NULL,
    kind          storage_kind NOT NULL,
    holder_id     integer NOT NULL CHECK ((holder_id = 0) = (kind = 'none')),
    has_had_limit boolean NOT NULL DEFAULT false,  -- spares the search for one
    -- The owners of one view share no file, so they may be added up. Those of two views never may.
    view          text NOT NULL GENERATED ALWAYS AS (
                      CASE WHEN user_id <> 0 THEN 'user' WHEN kind = 'none' THEN 'whole' WHEN kind = 'project' THEN 'project'
                           WHEN kind = 'fileset' THEN 'fileset' WHEN kind = 'directory' THEN 'directory' ELSE 'group' END) STORED,
    UNIQUE (filesystem_id, user_id, kind, holder_id)
);
-- An import looks up each of its owners, perhaps by a plan from when there were few. No index may be slow at that.
CREATE INDEX storage_owner_by_user ON storage_owner (user_id, holder_id);
CREATE INDEX storage_owner_by_view ON storage_owner (view);

-- An owner's last reading of a day. NULL is unknown or, for a limit, none.
CREATE TABLE storage_reading (
    used        bigint,
    soft_limit  bigint,                    -- of the whole file system: its capacity
    hard_limit  bigint,
    available   bigint,                    -- of the whole file system: what users can still write
    grace_until timestamptz,               -- when the soft limit becomes hard; -infinity if it has, and nobody said when
    taken_at    timestamptz,               -- where the file gives a time of day
    owner_id    integer NOT NULL,
    measure     storage_measure NOT NULL,
    day         date NOT NULL,
    incomplete  boolean NOT NULL,          -- some servers did not answer, so more may be in use
    limits_unknown boolean NOT NULL,       -- the report was silent on them, so earlier ones hold
    PRIMARY KEY (owner_id, measure, day)
);

-- The readings summed by view. There is a row wherever a reading is.
CREATE TABLE storage_day (
    filesystem_id integer,
    measure       storage_measure,
    day           date,
    view          text,
    used          numeric,
    PRIMARY KEY (filesystem_id, measure, day, view)
);

-- A sum as a whole number. One that no bigint holds becomes the largest that does.
CREATE FUNCTION storage_amount(numeric) RETURNS bigint LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS 'SELECT CASE WHEN abs($1) > 9223372036854775807 THEN sign($1) * 9223372036854775807 ELSE $1 END::bigint';
