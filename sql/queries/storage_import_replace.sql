-- A view is emptied only by the first file that has it, so the files of one import add to each other.
DELETE FROM storage_reading
WHERE ctid = ANY (ARRAY(
    SELECT stored.ctid
    FROM (SELECT filesystem_id, measure, day, view FROM incoming EXCEPT TABLE touched) AS fresh,
         LATERAL (SELECT id FROM storage_owner
                  WHERE (filesystem_id, view) = (fresh.filesystem_id, fresh.view) OFFSET 0) AS owner,
         LATERAL (SELECT ctid FROM storage_reading
                  WHERE (owner_id, measure, day) = (owner.id, fresh.measure, fresh.day) OFFSET 0) AS stored))
