-- Who is or was in a group or its sub-groups, each once, in the highest role that they have.
WITH {belonging}, place AS (
    SELECT user_id, group_id, CASE WHEN is_lead THEN 'lead' ELSE 'member' END AS role, NULL::date AS last_day
    FROM member_today WHERE {by_account} OR NOT from_slurm
    UNION ALL
    SELECT user_id, group_id, 'departed', last_day FROM belonging WHERE last_day < current_date
)
SELECT DISTINCT ON (user_id) label_name(user_id) AS "user", role, label_name(group_id) AS "group", last_day
FROM place
WHERE group_id = ANY ({family}::integer[])
ORDER BY user_id, array_position(ARRAY['lead', 'member', 'departed'], role), last_day DESC, group_id = {own} DESC, group_id
