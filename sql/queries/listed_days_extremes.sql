-- The extreme figures of a day's places in a list of each state and, under NULL, in a list of every state.
-- A run that is alone in its place is the same in both, and needs no grouping by place.
SELECT cluster_id, state_id, min(first_end) AS first_end, max(last_submit) AS last_submit,
       bool_or(mixes_names) AS mixes_names, ARRAY[{lowest}] AS lowest, ARRAY[{highest}] AS highest
FROM (SELECT cluster_id, unnest(ARRAY[state_id, NULL]) AS state_id, max(submit) AS last_submit, false AS mixes_names,
             min(coalesce(end_time, start_time, '-infinity')) AS first_end {of_runs}
      FROM {runs_of_day} AND {alone}
      GROUP BY cluster_id, r.state_id
      UNION ALL
      SELECT cluster_id, state_id, max(submit),
             min(coalesce(name, '') COLLATE "C") <> max(coalesce(name, '') COLLATE "C"),
             min(coalesce(end_time, start_time, '-infinity')) {of_place}
      FROM {runs_of_day} AND NOT ({alone})
      GROUP BY job_number, listed_at, cluster_id, task = -1, ROLLUP (state_id)) AS parts
GROUP BY cluster_id, state_id
