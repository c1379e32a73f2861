-- Each file system's last snapshot in each step of time, by any keys. The first row is the total.
WITH {parts}, snapshot AS MATERIALIZED (
    SELECT DISTINCT ON (filesystem_id, measure {steps}) *, day = max(day) OVER (PARTITION BY filesystem_id, measure) AS is_last
    FROM daily AS r
    ORDER BY filesystem_id, measure {steps}, day DESC
), held AS (
    {held}
), summed AS (
    SELECT {key_values} bool_and(departed) AS departed, NULL::date AS as_of, false AS _total,
           sum(used) FILTER (WHERE measure = 'bytes') AS bytes, sum(used) FILTER (WHERE measure = 'files') AS files
    FROM held AS r
    GROUP BY {key_places}
    UNION ALL
    SELECT {no_keys} NULL, max(day), true, sum(used) FILTER (WHERE measure = 'bytes'), sum(used) FILTER (WHERE measure = 'files')
    FROM held
    WHERE is_last
)
SELECT {key_labels} storage_amount(bytes) AS bytes, storage_amount(files) AS files, as_of
FROM summed
ORDER BY _total DESC {order}
LIMIT {limit}::bigint + 1
