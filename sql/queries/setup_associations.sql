-- A user's associations, and the accounts above them. One for a partition goes before one for any.
WITH RECURSIVE today AS NOT MATERIALIZED (
    SELECT * FROM slurm_association WHERE cluster_id = {cluster} AND valid_to IS NULL
), chain AS (
    SELECT * FROM today WHERE login = {login}
    UNION
    SELECT above.*
    FROM chain JOIN today AS above
        ON above.login IS NULL AND above.account = CASE WHEN chain.login IS NULL THEN chain.parent ELSE chain.account END
)
SELECT account, login, partition, parent, is_default, to_json(qos) AS qos, default_qos, limits
FROM chain
ORDER BY bool_or(is_default) OVER (PARTITION BY account, login) IS TRUE DESC, account, partition NULLS LAST
