
-- Each day's best figure is that of a place. Once those fill the page, a day with a worse one has nothing for it.
-- If the period leaves out some of a day's runs, its figures prove nothing.
AND (first_end < {first_midnight}::timestamptz OR last_submit >= {last_midnight}::timestamptz OR (({peak}, day) {beyond} (
    SELECT {peak}, day
    FROM {listed_days} AND first_end >= {first_midnight}::timestamptz AND last_submit < {last_midnight}::timestamptz
         AND {peak_row} IS NOT NULL {peak_after}
    ORDER BY 1 {direction}, 2 {direction}
    OFFSET {limit} LIMIT 1)) IS NOT TRUE)
