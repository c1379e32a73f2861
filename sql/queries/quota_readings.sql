-- Each owner's last reading. One that has been missing from its view for a week is gone; a limit alone stands.
SELECT part.*, reading.measure, reading.day, used, soft_limit, hard_limit, grace_until, incomplete,
       coalesce(soft_limit, hard_limit) AS capacity
FROM part
JOIN (SELECT filesystem_id, measure, view, max(day) AS day
      FROM storage_day WHERE day <= {to}::date GROUP BY 1, 2, 3) AS newest USING (filesystem_id, view)
CROSS JOIN LATERAL (SELECT * FROM storage_reading
                    WHERE owner_id = part.owner_id AND measure = newest.measure AND day <= newest.day
                    ORDER BY day DESC LIMIT 1) AS reading
WHERE reading.day >= first_day AND reading.day < next_day AND (reading.day > newest.day - 7 OR used IS NULL)
