-- What each user or group holds, and how much of it came in about the last 30 days. The largest growth is first.
WITH {parts}, last AS (
    SELECT filesystem_id, measure, max(day) AS last_day, min(day) AS first_day FROM daily GROUP BY 1, 2
), ends AS (
    SELECT filesystem_id, measure, last_day, coalesce(max(day) FILTER (WHERE day <= last_day - 30), first_day) AS from_day
    FROM last JOIN daily USING (filesystem_id, measure)
    GROUP BY filesystem_id, measure, last_day, first_day
), snapshot AS MATERIALIZED (
    SELECT daily.*, day = last_day AS is_last FROM daily JOIN ends USING (filesystem_id, measure) WHERE day IN (from_day, last_day)
), held AS (
    {held}
), summed AS (
    SELECT filesystem_id, measure, CASE WHEN {by_user} THEN user_id END AS user_id,
           CASE WHEN NOT {by_user} THEN group_name END AS group_name,
           coalesce(sum(used) FILTER (WHERE is_last), 0) AS used, coalesce(sum(used) FILTER (WHERE NOT is_last), 0) AS before
    FROM held
    GROUP BY 1, 2, 3, 4
)
SELECT label_name(filesystem_id) COLLATE "C" AS filesystem, measure, label_name(user_id) COLLATE "C" AS "user", group_name AS "group",
       storage_amount(used) AS used, CASE WHEN from_day < last_day THEN storage_amount(used - before) ELSE 0 END AS growth,
       from_day AS "from"
FROM summed JOIN ends USING (filesystem_id, measure)
ORDER BY filesystem, measure, growth DESC, "user", "group"
