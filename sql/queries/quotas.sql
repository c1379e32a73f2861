WITH {parts}, reading AS (
    {quota_readings}
)
SELECT label_name(filesystem_id) COLLATE "C" AS filesystem, measure, label_name(user_id) COLLATE "C" AS "user",
       CASE WHEN user_id = 0 THEN group_name END AS "group",
       nullif(kind, 'none') AS holder_kind, label_name(holder_id) COLLATE "C" AS holder, day, used, soft_limit, hard_limit,
       used::float8 / nullif(capacity, 0) AS share,
       CASE WHEN isfinite(grace_until) AND used >= soft_limit THEN grace_until END AS grace_until, incomplete,
       (grace_until <= now()) IS TRUE AS grace_ended, owner_id, count(*) OVER () AS count
FROM reading
WHERE (capacity IS NOT NULL OR user_id <> 0) {only_some}
ORDER BY share DESC NULLS LAST, filesystem, measure, "user", "group", holder
LIMIT {limit}
