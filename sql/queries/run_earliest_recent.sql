-- No run that started in the last days is listed before this.
SELECT extract(epoch FROM now() - make_interval(days => {days}))::bigint - longest_stay_s FROM run_state
