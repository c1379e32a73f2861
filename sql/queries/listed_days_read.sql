-- PostgreSQL can give each half to a core.
SELECT found.* FROM (SELECT 0) AS which (half), LATERAL (
{half}) AS found
UNION ALL
SELECT found.* FROM (SELECT 1) AS which (half), LATERAL (
{half}) AS found
