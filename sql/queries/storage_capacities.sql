-- A file system keeps its capacity until a later reading gives another.
SELECT label_name(filesystem_id), measure = 'files', capacity
FROM storage_owner, unnest(enum_range(NULL::storage_measure)) AS measures (measure),
     LATERAL (SELECT coalesce(soft_limit, hard_limit) AS capacity
              FROM storage_reading
              WHERE owner_id = id AND storage_reading.measure = measures.measure AND day <= {to}::date
                AND coalesce(soft_limit, hard_limit) IS NOT NULL
              ORDER BY day DESC LIMIT 1) AS last
WHERE view = 'whole'
