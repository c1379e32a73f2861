-- Reading every user's past would take minutes on a large site. One who is under half their limit is left
-- out, unless twice their fastest recent pace would fill it in time.
AND capacity IS NOT NULL AND (user_id = 0 OR used >= capacity / 2 OR EXISTS (
    SELECT FROM unnest(ARRAY[2, 7, 30, 120]) AS back (days),
         LATERAL (SELECT day, used FROM storage_reading
                  WHERE owner_id = reading.owner_id AND measure = reading.measure AND day <= reading.day - days
                  ORDER BY day DESC LIMIT 1) AS earlier
    WHERE reading.used + 2.0 * (reading.used - earlier.used) / (reading.day - earlier.day) * ({until}::date - reading.day) >= capacity))
