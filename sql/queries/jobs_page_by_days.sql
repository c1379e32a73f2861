-- As jobs_page.sql, for a list by time. It reads the days that may have what is searched for, until it is full.
SELECT of_day.*
FROM (SELECT DISTINCT ON (day) day
      FROM (SELECT * FROM {listed_days} ORDER BY day {direction} OFFSET 0) AS r
      WHERE true {day_holds} {day_has_name}
      ORDER BY day {direction}) AS days,
     LATERAL (
{page_of_day}) AS of_day
ORDER BY days.day {direction}, {place_order}
LIMIT {limit}
