-- Reading the days one by one gets no workers, so it pays only if they are few. Every eighth is enough to tell.
SELECT 3 * count(*) FILTER (WHERE true {has_name}) <= count(*)
FROM listed_day AS r
WHERE day::date BETWEEN {from}::date AND {to}::date AND (day::date - date '1970-01-01') % 8 = 0
