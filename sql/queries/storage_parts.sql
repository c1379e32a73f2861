{spells}, holder AS (
    SELECT filesystem_id, kind::storage_kind, holder_id, nullif(group_name, '') AS group_name, is_known
    FROM unnest({holder_filesystems}::integer[], {holder_kinds}::text[], {holder_ids}::integer[],
                {holder_groups}::text[], {holder_known}::boolean[]) AS given (filesystem_id, kind, holder_id, group_name, is_known)
), part AS MATERIALIZED (
    -- Each owner that the request covers, with its group, once for each spell of its user.
    SELECT * FROM (
        SELECT owner.id AS owner_id, filesystem_id, view, kind, holder_id, user_id, has_had_limit,
               coalesce(group_name, label.name, CASE WHEN spell.user_id IS NULL THEN label_name({last_job_group}) END,
                        'unassigned') COLLATE "C" AS group_name,
               departed IS TRUE AS departed,
               coalesce(first_day, '-infinity') AS first_day, coalesce(next_day, 'infinity') AS next_day
        FROM storage_owner AS owner
        LEFT JOIN holder USING (filesystem_id, kind, holder_id)
        LEFT JOIN spell USING (user_id)
        LEFT JOIN label ON label.id = spell.group_id
        -- Spells are worked out only for those who may be in the group that was asked for.
        WHERE view <> 'whole' {only_filesystem} {only_owners}
          AND (group_name IS NOT NULL OR spell.user_id IS NOT NULL OR user_id NOT IN (SELECT user_id FROM belonging))
    ) AS r
    WHERE true {where}
), daily AS (
    -- One view for each day, since two are never added.
    SELECT DISTINCT ON (filesystem_id, measure, day) filesystem_id, measure, day, view, used
    FROM (SELECT *, max(used) FILTER (WHERE view = 'user') OVER (PARTITION BY filesystem_id, measure, day) AS of_users,
                 max(ARRAY[day - date '1970-01-01', used]) FILTER (WHERE view = 'whole')
                     OVER (PARTITION BY filesystem_id, measure ORDER BY day) AS last_whole
          FROM storage_day WHERE used IS NOT NULL {only_filesystem} AND day <= {to}::date) AS views
    WHERE day >= {from}::date AND {view_test}
    ORDER BY filesystem_id, measure, day, {view_order}
)
