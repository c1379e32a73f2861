-- Within a week of a whole file system's reading, a sum of owners would only make a dent in its line.
WITH {parts}, snapshot AS MATERIALIZED (
    SELECT filesystem_id, measure, day, view, used, false AS is_last
    FROM (SELECT *, max(day) FILTER (WHERE view = 'whole') OVER (PARTITION BY filesystem_id, measure ORDER BY day) AS last_whole,
                 max(day) OVER (PARTITION BY filesystem_id, measure) AS last_day
          FROM daily) AS marked
    WHERE (view = 'whole' OR last_whole IS NULL OR last_whole < day - 7) AND day > last_day - {span}::integer
), held AS (
    {held}
)
SELECT name, measure = 'files', day - date '1970-01-01', used
FROM (SELECT filesystem_id, measure, day, storage_amount(sum(used)) AS used FROM held GROUP BY 1, 2, 3) AS summed
JOIN label ON id = filesystem_id
ORDER BY name, measure, day
