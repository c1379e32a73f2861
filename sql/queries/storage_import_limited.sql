UPDATE storage_owner SET has_had_limit = true
WHERE id = ANY (ARRAY(
    SELECT owner.id
    FROM (SELECT DISTINCT filesystem_id, user_id, kind, holder_id FROM incoming WHERE coalesce(soft_limit, hard_limit) IS NOT NULL) AS named,
         LATERAL (SELECT id FROM storage_owner
                  WHERE (filesystem_id, user_id, kind, holder_id) = (named.filesystem_id, named.user_id, named.kind, named.holder_id)
                    AND NOT has_had_limit OFFSET 0) AS owner))
