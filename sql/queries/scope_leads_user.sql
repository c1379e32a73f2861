SELECT EXISTS (SELECT FROM membership WHERE user_id = {user} AND group_id = ANY ({led}::integer[]))
    OR EXISTS (SELECT FROM member_today WHERE user_id = {user} AND group_id = ANY ({led}::integer[]) AND {by_account})
    OR EXISTS (SELECT FROM usage_day AS r WHERE r.user_id = {user} AND {group} = ANY ({led}::integer[]))
