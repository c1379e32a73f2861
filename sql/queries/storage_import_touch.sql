INSERT INTO touched
SELECT DISTINCT filesystem_id, measure, day, view FROM incoming
ON CONFLICT DO NOTHING
