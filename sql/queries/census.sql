-- Who had an account when. docs/reference/groups.md gives the rules.
WITH RECURSIVE {spells}, runner (user_id) AS (
    SELECT min(user_id) FROM usage_day WHERE user_id > 0
    UNION ALL
    SELECT (SELECT min(user_id) FROM usage_day WHERE user_id > runner.user_id) FROM runner WHERE user_id IS NOT NULL
), keeper AS (
    SELECT user_id, min(day) AS first_day, bool_or(EXISTS (
               SELECT FROM storage_reading AS r
               WHERE owner_id = id AND r.measure = measures.measure AND used > 0 AND r.day BETWEEN {from}::date AND {to}::date
           )) AS stores
    FROM storage_owner, unnest(enum_range(NULL::storage_measure)) AS measures (measure),
         LATERAL (SELECT day FROM storage_reading AS r
                  WHERE owner_id = id AND r.measure = measures.measure AND used > 0 ORDER BY day LIMIT 1) AS first
    WHERE user_id <> 0
    GROUP BY user_id
), watched AS (
    SELECT cluster_id, min(valid_from) AS since FROM slurm_association GROUP BY cluster_id
), associated AS (
    SELECT id AS user_id, CASE WHEN bool_and(valid_from > since) THEN min(valid_from)::date END AS first_day,
           CASE WHEN bool_and(valid_to IS NOT NULL) THEN max(valid_to)::date - 1 END AS last_day
    FROM slurm_association JOIN watched USING (cluster_id) JOIN label ON name = login
    GROUP BY id
), candidate AS (
    SELECT user_id, bool_or(listed) AS listed
    FROM (SELECT user_id, true AS listed FROM membership
          UNION ALL
          SELECT user_id, false FROM runner WHERE user_id IS NOT NULL
          UNION ALL
          SELECT user_id, false FROM (SELECT user_id FROM keeper UNION SELECT user_id FROM associated) AS others
          WHERE NOT EXISTS (SELECT FROM membership) AND label_name(user_id) <> 'root') AS found
    GROUP BY user_id
), seen AS MATERIALIZED (
    SELECT user_id, listed, stores IS TRUE AS stores,
           least(keeper.first_day, (SELECT min(day) FROM usage_day AS r WHERE r.user_id = candidate.user_id)) AS first_seen,
           (SELECT max(day) FROM usage_day AS r WHERE r.user_id = candidate.user_id) AS last_job,
           EXISTS (SELECT FROM usage_day AS r
                   WHERE r.user_id = candidate.user_id AND day BETWEEN {from}::date AND {to}::date
                     AND (wall_ms > 0 OR gpu_ms > 0 OR jobs_started > 0)) AS ran
    FROM candidate LEFT JOIN keeper USING (user_id)
), stay AS (
    SELECT user_id, coalesce(first_day, first_seen) AS first_day, coalesce(last_day, 'infinity') AS last_day, first_day IS NULL AS inferred
    FROM membership JOIN seen USING (user_id)
    UNION ALL
    -- One whom Slurm has not known since it was first read had left by then.
    SELECT user_id, least(first_day, first_seen),
           CASE WHEN last_day IS NOT NULL THEN greatest(last_day, first_day, first_seen)
                WHEN associated.user_id IS NULL AND last_job < (SELECT min(since)::date FROM watched) THEN last_job
                ELSE 'infinity' END,
           (first_day <= first_seen OR first_seen IS NULL) IS NOT TRUE
    FROM seen LEFT JOIN associated USING (user_id)
    WHERE NOT listed
), change AS (
    -- Stays that touch are one, so a move between groups is neither a departure nor a return.
    SELECT user_id, day, sum(step) AS step, sum(sum(step)) OVER past AS open, row_number() OVER past = 1 AS is_first,
           bool_and(inferred) AS inferred
    FROM stay, LATERAL (VALUES (first_day, 1), (last_day + 1, -1)) AS steps (day, step)
    WHERE first_day <= last_day
    GROUP BY user_id, day
    WINDOW past AS (PARTITION BY user_id ORDER BY day)
), event AS (
    SELECT user_id, day, inferred, CASE WHEN is_first THEN 'new' WHEN open = 0 THEN 'departed' ELSE 'returned' END AS kind
    FROM change
    WHERE (open = 0 OR open = step) AND day <= {to}::date
), span AS (
    SELECT CASE WHEN isfinite({from}::date) THEN {from}::date ELSE min(day) END AS first_day, {to}::date AS last_day FROM event
), tally AS (
    SELECT date_trunc('month', day::timestamp) AS opened, kind, day >= first_day AS is_within, count(*) AS users
    FROM event, span
    GROUP BY 1, 2, 3
), month AS (
    SELECT to_char(start, 'YYYY-MM') AS month,
           coalesce(sum(CASE WHEN kind = 'departed' THEN -users ELSE users END), 0) AS enabled,
           coalesce(sum(users) FILTER (WHERE kind = 'new' AND opened = start AND is_within), 0)::bigint AS new,
           coalesce(sum(users) FILTER (WHERE kind = 'returned' AND opened = start AND is_within), 0)::bigint AS returned,
           coalesce(sum(users) FILTER (WHERE kind = 'departed' AND opened = start AND is_within), 0)::bigint AS departed
    FROM span
    CROSS JOIN generate_series(date_trunc('month', first_day::timestamp), last_day::timestamp, '1 month') AS start
    LEFT JOIN tally ON opened <= start
    WHERE first_day <= last_day
    GROUP BY start
), registered AS (
    SELECT user_id, min(day) AS first_day, count(*) % 2 = 1 AS enabled, bool_or(inferred AND kind = 'new') AS inferred
    FROM event GROUP BY user_id
), grouped AS (
    SELECT label_name(id) COLLATE "C" AS "group", full_name AS name, kind, users
    FROM (SELECT greatest(coalesce(spell.group_id, {last_job_group}), 1) AS id, count(*) AS users
          FROM registered AS owner
          LEFT JOIN spell ON spell.user_id = owner.user_id AND {to}::date >= spell.first_day AND {to}::date < next_day
          WHERE enabled
          GROUP BY 1) AS counted
    LEFT JOIN group_detail ON group_id = id
)
SELECT first_day AS "from", last_day AS "to",
       (SELECT coalesce(json_agg(month.* ORDER BY month.month), '[]') FROM month) AS months,
       (SELECT coalesce(json_agg(grouped.* ORDER BY users DESC, "group"), '[]') FROM grouped) AS groups,
       (SELECT coalesce(json_agg(kinds.* ORDER BY users DESC, kind), '[]')
        FROM (SELECT kind, count(*) FILTER (WHERE "group" <> 'unassigned') AS groups, sum(users) AS users FROM grouped GROUP BY kind) AS kinds) AS kinds,
       (SELECT to_json(total.*) FROM (
            SELECT dated + undated AS registered, enabled, renewed, new, returned, departed,
                   new / nullif(months, 0) AS new_per_month, (new + returned - departed) / nullif(months, 0) AS net_per_month,
                   peak_month, peak_new, ran_job, storage_only,
                   storage_only::float8 / nullif(storage_only + ran_job, 0) AS storage_only_share, inferred, undated, unlisted
            FROM (SELECT count(*) AS dated, count(*) FILTER (WHERE enabled) AS enabled, count(*) FILTER (WHERE inferred) AS inferred,
                         count(*) FILTER (WHERE enabled AND registered.first_day < span.first_day) AS renewed,
                         count(*) FILTER (WHERE NOT listed AND EXISTS (SELECT FROM membership)) AS unlisted
                  FROM registered JOIN seen USING (user_id)) AS stock,
                 (SELECT coalesce(sum(new), 0) AS new, coalesce(sum(returned), 0) AS returned, coalesce(sum(departed), 0) AS departed,
                         max(new) FILTER (WHERE new > 0) AS peak_new,
                         (array_agg(month.month ORDER BY new DESC, month.month) FILTER (WHERE new > 0))[1] AS peak_month
                  FROM month) AS flow,
                 (SELECT count(*) FILTER (WHERE ran) AS ran_job,
                         CASE WHEN bool_or(stores) THEN count(*) FILTER (WHERE stores AND NOT ran) END AS storage_only,
                         count(*) FILTER (WHERE user_id NOT IN (SELECT user_id FROM change)) AS undated
                  FROM seen) AS activity,
                 (SELECT (12 * extract(year FROM length) + extract(month FROM length) + extract(day FROM length) / 30.4375)::float8 AS months
                  FROM age((span.last_day + 1)::timestamp, span.first_day::timestamp) AS length WHERE span.first_day <= span.last_day
                  UNION ALL SELECT 0 ORDER BY 1 DESC NULLS LAST LIMIT 1) AS duration
        ) AS total) AS total
FROM span
