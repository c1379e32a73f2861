-- Label 1 is "unassigned", which also covers the rows whose group is 0.
WITH RECURSIVE family AS (
    SELECT id FROM label WHERE name = {name}
    UNION
    SELECT group_id FROM group_parent JOIN family ON parent_id = id WHERE {by_account} OR NOT from_slurm
)
SELECT id FROM family
UNION ALL
SELECT 0 FROM family WHERE id = 1
