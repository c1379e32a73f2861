SELECT EXISTS (SELECT FROM usage_day WHERE user_id = {user})
