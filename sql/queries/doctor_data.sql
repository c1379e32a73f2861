-- One cluster that is up to date will do, since another may have been retired. A collector vouches for an idle one.
SELECT last_day, current_date - greatest(last_day, (SELECT max(last_time)::date FROM collected_span)) AS age_days,
       EXISTS (SELECT FROM membership) AS has_people
FROM (SELECT max(day) AS last_day FROM usage_day) AS stored
