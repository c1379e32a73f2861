-- Some of those who were last active.
SELECT DISTINCT label_name(user_id) AS login
FROM usage_day
WHERE day >= (SELECT max(day) FROM usage_day) - 7 AND label_name(user_id) IS NOT NULL
LIMIT 20
