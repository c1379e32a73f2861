-- Figures by any keys; the first row is the total. A float8 is the quickest to sum, and exact up to 2^53 ms.
-- Users are counted apart from the sums. A key that is outside a set is NULL in both.
WITH finest AS {inlined} (
    SELECT {key_values}
           sum(wall_ms::float8) AS wall_ms, sum(cpu_ms::float8) AS cpu_ms, sum(gpu_ms::float8) AS gpu_ms,
           sum(node_ms::float8) AS node_ms, sum(billing_ms::float8) AS billing_ms, sum(shard_ms::float8) AS shard_ms,
           sum(cpu_used_ms::float8) AS cpu_used_ms, sum(cpu_measured_ms::float8) AS cpu_measured_ms,
           bool_or(gpu_type_id <> 0 AND (wall_ms > 0 OR gpu_ms > 0)) AS knows_gpus,
           sum(wait_s::float8) AS wait_s, sum(submit_wait_s::float8) AS submit_wait_s, sum(waits) AS waits,
           sum(jobs_submitted) AS submitted, sum(jobs_started) AS started, sum(jobs_never_started) AS never_started,
           sum(jobs_completed) AS completed, sum(jobs_failed) AS failed, sum(jobs_cancelled) AS cancelled,
           sum(jobs_timed_out) AS timed_out, sum(jobs_out_of_memory) AS out_of_memory, sum(jobs_other) AS other,
           array_agg(r.user_id) FILTER (WHERE {is_active}) AS people
    FROM {totals} AS r
    WHERE true {where}
    GROUP BY {key_names} ()
), summed AS (
    SELECT {key_names} {is_total} AS _total, ROW({key_names} 0)::text AS keys,
           coalesce(sum(wall_ms), 0) AS wall_ms, coalesce(sum(cpu_ms), 0) AS cpu_ms, coalesce(sum(gpu_ms), 0) AS gpu_ms,
           coalesce(sum(node_ms), 0) AS node_ms, coalesce(sum(billing_ms), 0) AS billing_ms,
           coalesce(sum(shard_ms), 0) AS shard_ms, sum(cpu_used_ms) AS cpu_used_ms, sum(cpu_measured_ms) AS cpu_measured_ms,
           bool_or(knows_gpus) AS knows_gpus,
           coalesce(sum(wait_s), 0) AS wait_s, coalesce(sum(submit_wait_s), 0) AS submit_wait_s, sum(waits::float8) AS waits,
           coalesce(sum(submitted), 0)::bigint AS submitted, coalesce(sum(started), 0)::bigint AS started,
           coalesce(sum(never_started), 0)::bigint AS never_started,
           coalesce(sum(completed), 0)::bigint AS completed, coalesce(sum(failed), 0)::bigint AS failed,
           coalesce(sum(cancelled), 0)::bigint AS cancelled, coalesce(sum(timed_out), 0)::bigint AS timed_out,
           coalesce(sum(out_of_memory), 0)::bigint AS out_of_memory, coalesce(sum(other), 0)::bigint AS other
    FROM finest
    GROUP BY GROUPING SETS ({key_set} ())
), counted AS (
    SELECT ROW({key_names} 0)::text AS keys, count(*) AS users
    FROM (SELECT {key_names} person
          FROM (SELECT {active}) AS active
          GROUP BY person, GROUPING SETS ({key_set} ())) AS once
    GROUP BY {key_names} ()
), figured AS MATERIALIZED (
    -- FULL keeps the planner from a nested loop, whatever it guesses of their sizes.
    SELECT {figures} {key_names} _total FROM summed FULL JOIN counted USING (keys)
)
-- Names are looked up only for the rows that may be among the first of their set.
SELECT {key_labels} *
FROM (SELECT *, rank() OVER (PARTITION BY _total {set} ORDER BY _total {by_figure}) AS _place
      FROM figured WHERE _total OR {row_test}) AS placed
WHERE _place <= {each}::bigint
ORDER BY _total DESC {by_figure} {order}
LIMIT {limit}::bigint + 1
