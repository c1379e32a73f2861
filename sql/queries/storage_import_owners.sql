-- ON CONFLICT would spend an id on each known owner every day.
INSERT INTO storage_owner (filesystem_id, user_id, kind, holder_id)
SELECT * FROM (SELECT DISTINCT filesystem_id, user_id, kind, holder_id FROM incoming) AS named
WHERE NOT EXISTS (SELECT FROM storage_owner
                  WHERE (filesystem_id, user_id, kind, holder_id)
                      = (named.filesystem_id, named.user_id, named.kind, named.holder_id) OFFSET 0)
