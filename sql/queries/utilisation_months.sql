-- What each list of nodes did in some months, which begin so many days after the origin.
SELECT text, day - {origin}::date, each_day
FROM node_month
WHERE cluster_id = {cluster} AND day BETWEEN {from}::date AND {to}::date
