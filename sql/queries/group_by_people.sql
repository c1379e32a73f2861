coalesce((SELECT group_id
          FROM membership
          WHERE user_id = r.user_id AND {day} BETWEEN coalesce(first_day, '-infinity') AND coalesce(last_day, 'infinity')
          ORDER BY is_primary DESC, line
          LIMIT 1), 0)
