-- Each cluster, with the days of the period that its records reach. Those beyond would pass for idle ones.
SELECT label_name(cluster_id) AS name, first_day, last_day, ran, "from", "to",
       CASE WHEN ran THEN extract(epoch FROM "from"::timestamptz)::bigint END AS opens,
       CASE WHEN ran THEN extract(epoch FROM least(("to" + 1)::timestamptz, known_until))::bigint END AS closes
FROM (SELECT cluster_id, min(day) AS first_day, max(day) AS last_day,
             greatest(min(day), {from}::date) AS "from", least(max(day), {to}::date) AS "to",
             bool_or(day BETWEEN {from}::date AND {to}::date AND (wall_ms > 0 OR jobs_started > 0)) AS ran
      FROM usage_day
      GROUP BY cluster_id) AS cluster
LEFT JOIN (SELECT date_trunc('second', updated_at) AS known_until FROM run_state) AS state
       ON known_until > "to"::timestamptz
ORDER BY name
