WITH {parts}, snapshot AS MATERIALIZED (
    SELECT filesystem_id, measure, day, view, used, false AS is_last
    FROM (SELECT *, max(day) OVER (PARTITION BY filesystem_id, measure) AS last_day FROM daily) AS marked
    WHERE day > last_day - {span}::integer
), held AS (
    {held}
)
SELECT name, measure = 'files', day - date '1970-01-01', used
FROM (SELECT filesystem_id, measure, day, storage_amount(sum(used)) AS used FROM held GROUP BY 1, 2, 3) AS summed
JOIN label ON id = filesystem_id
ORDER BY name, measure, day
