SELECT at[1] AS median_s, at[2] AS p90_s
FROM (SELECT percentile_cont(ARRAY[0.5, 0.9]) WITHIN GROUP (ORDER BY wait_s) AS at
      FROM run AS r
      WHERE wait_s IS NOT NULL {where} {started}) AS percentiles
