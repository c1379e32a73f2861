-- Removes the day's directories that hold one of the file's, or lie in one. Gives the name of one of them.
WITH directory AS (
    SELECT filesystem_id, measure, day, holder_id, NULL::tid AS place FROM incoming
    UNION ALL
    SELECT days.*, owner.holder_id, stored.ctid
    FROM (SELECT DISTINCT filesystem_id, measure, day FROM incoming) AS days,
         LATERAL (SELECT id, holder_id FROM storage_owner
                  WHERE (filesystem_id, view) = (days.filesystem_id, 'directory') OFFSET 0) AS owner,
         LATERAL (SELECT ctid FROM storage_reading
                  WHERE (owner_id, measure, day) = (owner.id, days.measure, days.day) OFFSET 0) AS stored
), lineage AS (
    -- A row for the directory itself, and one for each above it.
    SELECT directory.*, name, steps[:depth] AS path, depth = cardinality(steps) AS is_itself
    FROM directory,
         LATERAL (SELECT name, string_to_array(rtrim(name, '/') || '/', '/') AS parts
                  FROM label WHERE id = holder_id OFFSET 0) AS named,
         LATERAL (SELECT parts[:cardinality(parts) - 1] AS steps) AS split,
         generate_series(1, cardinality(steps)) AS depth
), met AS (
    SELECT place, name, bool_or(place IS NULL AND is_itself) OVER same AS is_new,
           is_itself, bool_or(place IS NULL AND NOT is_itself) OVER same AS holds_new
    FROM lineage
    WINDOW same AS (PARTITION BY filesystem_id, measure, day, path)
), nested AS (
    SELECT place, name FROM met WHERE place IS NOT NULL AND CASE WHEN is_itself THEN holds_new ELSE is_new END
), removed AS (
    DELETE FROM storage_reading WHERE ctid = ANY (ARRAY(SELECT place FROM nested))
)
SELECT min(name) FROM nested
