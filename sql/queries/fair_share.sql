WITH others AS (
    SELECT max(factor) AS best
    FROM fair_share WHERE cluster_id = {cluster} AND login NOT IN ({login}, 'root') AND factor IS NOT NULL GROUP BY login
), own AS (
    SELECT account, max(factor) AS factor FROM fair_share WHERE cluster_id = {cluster} AND login = {login} GROUP BY account
)
SELECT label_name({cluster}) AS cluster, account, factor,
       (SELECT avg((best < factor)::integer)::float8 FROM others) AS ahead_of
FROM own
ORDER BY EXISTS (SELECT FROM slurm_association AS a
                 WHERE cluster_id = {cluster} AND valid_to IS NULL AND login = {login} AND a.account = own.account AND is_default) DESC,
         account
