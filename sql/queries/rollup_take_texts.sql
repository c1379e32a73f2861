-- As rollup_take.sql, for the sums by a text.
DELETE FROM {table}
WHERE ctid = ANY (ARRAY(
    SELECT place
    FROM unnest({months}::integer[], {clusters}::integer[], {texts}::text[]) AS wanted (number, cluster, words),
         LATERAL (SELECT ctid AS place FROM {table}
                  WHERE (day, hashtext(text), cluster_id, text)
                      = (date '1970-01-01' + number, hashtext(words), cluster, words)
                  OFFSET 0) AS found))
RETURNING {columns}
