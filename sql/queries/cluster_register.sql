INSERT INTO seen_partition VALUES ({cluster}, 0) ON CONFLICT DO NOTHING
