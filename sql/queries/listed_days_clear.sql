DELETE FROM listed_day WHERE day = ANY (ARRAY(SELECT to_timestamp(86400 * number) FROM unnest({days}) AS number))
