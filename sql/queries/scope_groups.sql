-- The groups that a user is in today, and those that they lead. Until a people file is imported, the
-- first are those of their own jobs. Neither 0 nor label 1, "unassigned", is anybody's group.
WITH RECURSIVE today AS (
    SELECT group_id, is_lead
    FROM membership
    WHERE user_id = {user} AND current_date BETWEEN coalesce(first_day, '-infinity') AND coalesce(last_day, 'infinity')
), led AS (
    SELECT group_id FROM today WHERE is_lead
    UNION
    SELECT subgroup.group_id FROM subgroup JOIN led ON parent_id = led.group_id
), found AS (
    SELECT group_id, true AS leads FROM led
    UNION
    SELECT group_id, false FROM today
    UNION
    SELECT {group}, false FROM usage_day AS r WHERE r.user_id = {user} AND NOT EXISTS (SELECT FROM membership)
)
SELECT id, name, leads FROM found JOIN label ON id = group_id WHERE id > 1 ORDER BY name
