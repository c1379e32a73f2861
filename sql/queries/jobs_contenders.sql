-- Grouping is the main cost of a list by a figure. A run that is alone in its place is spared it, if a sample of such
-- runs already fills the page with better ones. So is one that its place's value can do without.
-- A search comes after the sample's limit, or a rare match would have the sample read every run.
AND (NOT ({alone} OR {spared}) OR (({run_value}, listed_at) {beyond} (
    SELECT value, listed_at
    FROM (SELECT {run_value} AS value, listed_at, name, name_letters, state_id
          FROM run AS r
          WHERE {alone} {where} {run_after}
          ORDER BY listed_at {direction}
          LIMIT 4000) AS r
    WHERE true {search}
    ORDER BY value {direction}, listed_at {direction}
    OFFSET {limit} LIMIT 1)) IS NOT TRUE)
