-- A user's readings of one day are all of one kind, since two kinds would count the same files twice. The later
-- snapshot stays. Gives a user who had another kind, and one who has a holder that the file does not mention.
WITH arriving AS (
    SELECT filesystem_id, user_id, kind, measure, day, max(taken_at) AS taken_at, array_agg(holder_id) AS holders
    FROM incoming
    WHERE user_id <> 0
    GROUP BY filesystem_id, user_id, kind, measure, day
), rival AS (
    SELECT arriving.filesystem_id, arriving.user_id, arriving.measure, arriving.day, stored.ctid AS place,
           owner.kind <> arriving.kind AS is_other_kind,
           bool_or(stored.taken_at > arriving.taken_at)
               OVER (PARTITION BY arriving.filesystem_id, arriving.user_id, arriving.measure, arriving.day) AS is_later
    FROM arriving,
         LATERAL (SELECT id, kind FROM storage_owner
                  WHERE (filesystem_id, user_id) = (arriving.filesystem_id, arriving.user_id)
                    AND (kind <> arriving.kind OR holder_id <> ALL (arriving.holders)) OFFSET 0) AS owner,
         LATERAL (SELECT ctid, taken_at FROM storage_reading
                  WHERE (owner_id, measure, day) = (owner.id, arriving.measure, arriving.day) OFFSET 0) AS stored
), replaced AS (
    DELETE FROM storage_reading
    WHERE ctid = ANY (ARRAY(SELECT place FROM rival WHERE is_other_kind AND is_later IS NOT TRUE))
), outdated AS (
    DELETE FROM incoming
    WHERE (filesystem_id, user_id, measure, day)
          IN (SELECT filesystem_id, user_id, measure, day FROM rival WHERE is_other_kind AND is_later) IS TRUE
)
SELECT (SELECT name FROM label WHERE id = (SELECT min(user_id) FROM rival WHERE is_other_kind)),
       (SELECT name FROM label WHERE id = (SELECT min(user_id) FROM rival WHERE NOT is_other_kind))
