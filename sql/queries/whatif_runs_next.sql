FETCH 16384 FROM replayed_runs
