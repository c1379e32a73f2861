-- The readings of one file. The statements on it reach the stored tables through lateral subqueries, which
-- OFFSET 0 keeps as index probes: within one long transaction the planner's statistics are out of date.
CREATE TEMPORARY TABLE incoming (
    LIKE storage_owner INCLUDING DEFAULTS INCLUDING GENERATED INCLUDING IDENTITY, -- for its view; the id is no owner's
    measure     storage_measure,
    day         date,
    taken_at    timestamptz,
    used        bigint,
    soft_limit  bigint,
    hard_limit  bigint,
    available   bigint,
    grace_until timestamptz, -- the epoch itself if the grace is over
    incomplete  boolean,
    limits_unknown boolean
) ON COMMIT DROP
