-- An owner goes with its last reading, so that a mistaken name is listed nowhere.
WITH filesystem AS (
    SELECT id FROM label WHERE name = {name}
), readings AS (
    DELETE FROM storage_reading
    WHERE owner_id IN (SELECT id FROM storage_owner WHERE filesystem_id IN (TABLE filesystem))
      AND day BETWEEN {from}::date AND {to}::date
    RETURNING 1
), days AS (
    DELETE FROM storage_day WHERE filesystem_id IN (TABLE filesystem) AND day BETWEEN {from}::date AND {to}::date
), owners AS (
    DELETE FROM storage_owner
    WHERE filesystem_id IN (TABLE filesystem)
      AND NOT EXISTS (SELECT FROM storage_reading WHERE owner_id = id AND day NOT BETWEEN {from}::date AND {to}::date)
)
SELECT count(*) FROM readings
