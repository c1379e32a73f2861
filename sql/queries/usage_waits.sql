SELECT string_agg(each_wait, '') FROM {totals} AS r WHERE waits > 0 {where} GROUP BY day
