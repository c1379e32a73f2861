SELECT timezone FROM run_state WHERE EXISTS (SELECT FROM usage_day)
