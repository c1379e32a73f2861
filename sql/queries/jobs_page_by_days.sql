-- As jobs_page.sql, from the days that can hold a place of the page. A list by time stops once it is full.
SELECT of_day.*
FROM (SELECT DISTINCT ON (day) day
      FROM (SELECT * FROM {listed_days} ORDER BY day {direction} OFFSET 0) AS r
      WHERE true {day_holds}
      ORDER BY day {direction}) AS days,
     LATERAL (
{page_of_day}) AS of_day
ORDER BY {day_order} listed_at {direction}, job_number {direction}, cluster_id {direction}, part {direction},
         part_submit {direction}
LIMIT {limit}
