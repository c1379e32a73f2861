WITH fresh AS (
{fresh}
), emptied AS (
    DELETE FROM listed_day WHERE day = ANY (ARRAY(SELECT to_timestamp(86400 * number) FROM unnest({days}) AS number))
      AND (day, cluster_id) NOT IN (SELECT day, cluster_id FROM fresh)
)
INSERT INTO listed_day AS kept (day, cluster_id, first_end, last_submit, lowest, highest, state_ids, mixes_names, name)
TABLE fresh
ON CONFLICT (day, cluster_id) DO UPDATE
SET first_end = excluded.first_end, last_submit = excluded.last_submit, lowest = excluded.lowest,
    highest = excluded.highest, state_ids = excluded.state_ids, mixes_names = excluded.mixes_names,
    -- A running job changes its day every minute. This leaves a long text where it is on disk.
    name = CASE WHEN kept.name = excluded.name THEN kept.name ELSE excluded.name END
