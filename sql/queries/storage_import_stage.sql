-- The readings of one file. The statements on it reach the stored tables through lateral subqueries, which
-- OFFSET 0 keeps as index probes: within one long transaction the planner's statistics are out of date.
CREATE TEMPORARY TABLE incoming (
    filesystem_id integer,
    user_id       integer,
    holder_id     integer,
    kind          storage_kind,
    measure       storage_measure,
    day           date,
    taken_at      timestamptz,
    used          bigint,
    soft_limit    bigint,
    hard_limit    bigint,
    available     bigint,
    grace_until   timestamptz, -- the epoch itself if the grace is over
    incomplete    boolean,
    view          text GENERATED ALWAYS AS (
                      CASE WHEN user_id <> 0 THEN 'user' WHEN kind = 'none' THEN 'whole' WHEN kind = 'project' THEN 'project'
                           WHEN kind = 'fileset' THEN 'fileset' WHEN kind = 'directory' THEN 'directory' ELSE 'group' END) STORED
) ON COMMIT DROP
