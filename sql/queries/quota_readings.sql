-- Each owner's last reading, with the last limits that were told. One that has been missing from its view
-- for a week is gone, unless it was asked for; a limit alone stands.
SELECT part.*, reading.measure, reading.day, used, told.soft_limit, told.hard_limit, grace_until, incomplete,
       coalesce(told.soft_limit, told.hard_limit) AS capacity
FROM part
JOIN (SELECT filesystem_id, measure, view, max(day) AS day
      FROM storage_day WHERE day <= {to}::date GROUP BY 1, 2, 3) AS newest USING (filesystem_id, view)
CROSS JOIN LATERAL (SELECT * FROM storage_reading
                    WHERE owner_id = part.owner_id AND measure = newest.measure AND day <= newest.day
                    ORDER BY day DESC LIMIT 1) AS reading
LEFT JOIN LATERAL (SELECT reading.soft_limit, reading.hard_limit WHERE NOT reading.limits_unknown
                   UNION ALL
                   (SELECT soft_limit, hard_limit FROM storage_reading
                    WHERE reading.limits_unknown AND has_had_limit
                      AND owner_id = part.owner_id AND measure = reading.measure AND day < reading.day AND NOT limits_unknown
                    ORDER BY day DESC LIMIT 1)) AS told ON true
WHERE reading.day >= first_day AND reading.day < next_day AND (reading.day > newest.day - 7 OR used IS NULL {or_however_old})
