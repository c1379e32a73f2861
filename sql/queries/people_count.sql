SELECT count(DISTINCT user_id), count(DISTINCT group_id), count(DISTINCT user_id) FILTER (WHERE is_lead) FROM membership
