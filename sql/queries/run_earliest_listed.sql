-- No run that was in the queue or running on that day, or later, is listed before this.
SELECT extract(epoch FROM least({from}::date::timestamptz - longest_stay_s * interval '1 s',
                                (SELECT min(listed_at) FROM run WHERE end_time IS NULL AND NOT superseded)))::bigint
FROM run_state
