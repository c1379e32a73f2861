-- A UNION ALL of utilisation_sums.sql, whose parts PostgreSQL gives to its workers.
{stretches}
