-- A sum of owners stands in for the whole, unless it falls short of a reading of the whole in the last week,
-- or is under half of the last one: then it is of only some of them.
(view = 'whole' OR (used < last_whole[2] / CASE WHEN day - date '1970-01-01' <= last_whole[1] + 7 THEN 1 ELSE 2 END) IS NOT TRUE)
