-- Built over the first import's rows, these take less time and less room than if they had grown with them.
-- Building blocks no reader. Later runs go to the end of an index or of a user, so its pages need no spare room.
DO $$ BEGIN
    SET LOCAL maintenance_work_mem = '256MB';
    CREATE INDEX run_by_time ON stored_run (listed_at) WITH (fillfactor = 100);
    CREATE INDEX run_by_user ON stored_run (user_id, listed_at) WITH (fillfactor = 100);
    CREATE INDEX run_by_account ON stored_run (account_id, listed_at) WITH (fillfactor = 100);
    CREATE INDEX run_unfinished ON stored_run (listed_at) WHERE end_time IS NULL AND NOT superseded;
END $$
