SELECT place - 1, day - date '1970-01-01', used
FROM unnest({owners}::integer[], {measures}::storage_measure[], {days}::date[]) WITH ORDINALITY AS wanted (id, of_what, last_day, place),
     LATERAL (SELECT day, used FROM storage_reading
              WHERE owner_id = id AND measure = of_what AND day <= last_day AND day > last_day - {span}::integer AND day >= {from}::date
                AND used IS NOT NULL
              OFFSET 0) AS reading
ORDER BY place, day
