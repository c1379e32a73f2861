-- TRUNCATE would hold readers up until the commit. A cluster that was read from Slurm stays known.
WITH days AS (DELETE FROM usage_day), months AS (DELETE FROM usage_month), years AS (DELETE FROM usage_year),
     partitions AS (DELETE FROM partition_day), names AS (DELETE FROM name_month), nodes AS (DELETE FROM node_month),
     listed AS (DELETE FROM listed_day)
DELETE FROM seen_partition WHERE partition_id <> 0 OR cluster_id NOT IN (SELECT cluster_id FROM cluster_part)
