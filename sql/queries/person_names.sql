SELECT name, full_name FROM person JOIN label ON id = user_id WHERE name = ANY ({logins}::text[])
