(SELECT {group} FROM usage_day AS r WHERE r.user_id = owner.user_id AND owner.user_id <> 0 ORDER BY day DESC LIMIT 1)
