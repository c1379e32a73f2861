-- A reading that knows no usage keeps the one that the day has, and so with limits.
-- Gives the count of those that came too late.
WITH written AS (
    INSERT INTO storage_reading AS stored
        (owner_id, measure, day, taken_at, used, soft_limit, hard_limit, available, grace_until, incomplete, limits_unknown)
    SELECT owner.id, measure, day, taken_at, used, soft_limit, hard_limit, available,
           CASE grace_until WHEN 'epoch' THEN '-infinity' ELSE grace_until END, incomplete, limits_unknown
    FROM incoming,
         LATERAL (SELECT id FROM storage_owner
                  WHERE (filesystem_id, user_id, kind, holder_id)
                      = (incoming.filesystem_id, incoming.user_id, incoming.kind, incoming.holder_id) OFFSET 0) AS owner
    ON CONFLICT (owner_id, measure, day) DO UPDATE
    SET taken_at = excluded.taken_at,
        used = coalesce(excluded.used, stored.used),
        incomplete = CASE WHEN excluded.used IS NULL AND stored.used IS NOT NULL THEN stored.incomplete
                          ELSE excluded.incomplete END,
        soft_limit = CASE WHEN excluded.limits_unknown THEN stored.soft_limit ELSE excluded.soft_limit END,
        hard_limit = CASE WHEN excluded.limits_unknown THEN stored.hard_limit ELSE excluded.hard_limit END,
        limits_unknown = excluded.limits_unknown AND stored.limits_unknown,
        available = excluded.available,
        grace_until = CASE WHEN excluded.limits_unknown THEN stored.grace_until ELSE excluded.grace_until END
    WHERE (stored.taken_at > excluded.taken_at) IS NOT TRUE
    RETURNING 1
)
SELECT (SELECT count(*) FROM incoming) - (SELECT count(*) FROM written)
