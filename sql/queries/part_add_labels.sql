-- Scopes go by labels, and a member or an account may have run nothing yet.
INSERT INTO label
SELECT (SELECT max(id) FROM label) + row_number() OVER (ORDER BY name), name
FROM (SELECT unnest(ARRAY[account, login]) COLLATE "C" AS name FROM {table} WHERE valid_to IS NULL
      EXCEPT
      SELECT name FROM label) AS unseen
WHERE name IS NOT NULL
