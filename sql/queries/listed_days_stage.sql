-- A query that inserts gets no workers, but one that makes a table does.
CREATE TEMPORARY TABLE fresh_days ON COMMIT DROP AS
{read}
