-- The places of one page. The runs of a job share a place and, if folded, the tasks of an array.
-- The grouping and the limit are on one level, so that a list by time reads only the start of an index.
SELECT *, part = 0 AS folded, coalesce(task, -2) AS first_task, coalesce(task, 2147483647) AS last_task,
       CASE WHEN task = -2 THEN part_submit ELSE 'infinity' END AS last_submit
FROM (SELECT {sort_value} AS sort_value, listed_at, job_number, cluster_id, part, part_submit
      FROM {runs} AS r, {joined}
           LATERAL (SELECT CASE WHEN {folds} THEN 0 ELSE (r.task & 4294967295) + 1 END AS part,
                           {part_submit} AS part_submit) AS place
      WHERE true {where} {seek} {tests}
      GROUP BY {first_key} listed_at, job_number, cluster_id, part, part_submit
      HAVING true {after}
      ORDER BY {place_order}
      LIMIT {limit}) AS places,
     LATERAL (SELECT (nullif(part, 0) - 1)::bit(32)::integer AS task) AS alone
