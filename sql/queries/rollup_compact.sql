-- An import appends differences. This adds them to the rows with the same key, and drops what comes to nothing.
WITH repeated AS (
    SELECT unnest(array_agg(ctid)) AS place
    FROM usage_day
    WHERE day = ANY (ARRAY(SELECT date '1970-01-01' + unnest({days}::integer[])))
    GROUP BY {keys}
    HAVING count(*) > 1
), removed AS (
    DELETE FROM usage_day WHERE ctid = ANY (ARRAY(SELECT place FROM repeated)) RETURNING *
)
INSERT INTO usage_day ({keys} {measures})
SELECT {keys} {sums} FROM removed GROUP BY {keys} HAVING false {any_left}
