WITH {parts}, reading AS (
    {quota_readings}
)
SELECT filesystem.name AS filesystem, measure, person.name AS "user",
       CASE WHEN user_id = 0 THEN nullif(group_name, 'unassigned') END AS "group",
       nullif(kind, 'none') AS holder_kind, held_by.name AS holder, day, used, soft_limit, hard_limit,
       used::float8 / nullif(capacity, 0) AS share,
       CASE WHEN isfinite(grace_until) AND used >= soft_limit THEN grace_until END AS grace_until, incomplete,
       (grace_until <= now()) IS TRUE AS grace_ended, owner_id, count(*) OVER () AS count
FROM reading
JOIN label AS filesystem ON filesystem.id = filesystem_id
LEFT JOIN label AS person ON person.id = user_id
LEFT JOIN label AS held_by ON held_by.id = holder_id
WHERE (capacity IS NOT NULL OR user_id <> 0) {only_some}
ORDER BY share DESC NULLS LAST, filesystem, measure, "user", "group", holder
LIMIT {limit}
