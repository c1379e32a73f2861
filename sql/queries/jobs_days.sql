-- How many days a period has runs on, and the percentage of those days, and of jobs, that may have a name.
-- Every eighth day, and one job of every other day, is enough to tell that.
SELECT count(*),
       coalesce(100 * avg(CASE WHEN number % 8 = 0 THEN (true {day_has_name})::integer END), 0)::integer,
       coalesce(100 * avg(CASE WHEN number % 2 = 0 THEN
                              (SELECT (true {has_name})::integer FROM run AS r
                               WHERE listed_at >= day + interval '1 h' * (number / 2 % 24)
                               ORDER BY listed_at LIMIT 1) END), 0)::integer
FROM listed_day AS r, LATERAL (SELECT day::date - date '1970-01-01') AS counted (number)
WHERE day::date BETWEEN {from}::date AND {to}::date
