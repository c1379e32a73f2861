{belonging}, edge AS (
    SELECT DISTINCT user_id, day
    FROM belonging, LATERAL (VALUES ('-infinity'::date), (first_day), (last_day + 1)) AS edges (day)
    WHERE day IS NOT NULL {only_members}
), charged AS (
    -- The group of that day, else the one left last, else the one to come.
    SELECT DISTINCT ON (user_id, day) user_id, day,
           CASE WHEN first_day > day AND NOT from_slurm THEN 0 ELSE group_id END AS group_id,
           (last_day < day AND (first_day > day) IS NOT TRUE) IS TRUE AS departed
    FROM edge JOIN belonging USING (user_id)
    ORDER BY user_id, day, CASE WHEN first_day > day THEN first_day END NULLS FIRST,
             CASE WHEN last_day < day THEN last_day END DESC NULLS FIRST, rank
), spell AS (
    -- A user's spells cover all time, and no two share a day.
    SELECT user_id, group_id, departed, day AS first_day,
           lead(day, 1, 'infinity') OVER (PARTITION BY user_id ORDER BY day) AS next_day
    FROM charged
)
