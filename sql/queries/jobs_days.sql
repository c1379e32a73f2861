-- How many days a period has runs on, and what percentage of them may have a name. Every eighth is enough to tell that.
SELECT count(*), coalesce(100 * avg(CASE WHEN (day::date - date '1970-01-01') % 8 = 0 THEN (true {day_holds})::integer END), 0)::integer
FROM listed_day AS r
WHERE day::date BETWEEN {from}::date AND {to}::date
