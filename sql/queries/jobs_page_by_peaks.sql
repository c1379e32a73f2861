-- As jobs_page.sql, for a list by a figure. No place is better than its day's peak, so a page is drafted from the days
-- with the best peaks, and of the others only those are read that could still get into it.
-- A peak says nothing if the question takes a place's runs apart, as a period can.
WITH ranked AS (
    SELECT day, peak,
           NOT peak_holds OR row_number() OVER (ORDER BY peak_holds DESC, peak {direction}, day {direction}) <= {draft_days}
               AS in_draft
    FROM (SELECT day, {best}({peak}) AS peak,
                 bool_and(first_end >= {first_midnight}::timestamptz AND last_submit < {last_midnight}::timestamptz
                          {peak_holds}) AS peak_holds
          FROM {listed_days} {day_holds}
          GROUP BY day) AS each_day
), draft AS (
    SELECT of_day.*
    FROM (SELECT day FROM ranked WHERE in_draft) AS days, LATERAL (
{page_of_day}) AS of_day
    ORDER BY {place_order}
    LIMIT {limit}
)
TABLE draft
UNION ALL
SELECT of_day.*
FROM (SELECT day FROM ranked
      WHERE NOT in_draft AND ((peak, day) {beyond} (
          SELECT sort_value, listed_at FROM draft
          ORDER BY {place_order}
          OFFSET {limit} - 1)) IS NOT TRUE) AS days, LATERAL (
{page_of_day}) AS of_day
ORDER BY {place_order}
LIMIT {limit}
