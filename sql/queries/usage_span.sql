SELECT min(day) - date '1970-01-01', max(day) - date '1970-01-01' FROM usage_day AS r WHERE true {where}
