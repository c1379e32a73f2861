UPDATE run_state SET timezone = {timezone}
