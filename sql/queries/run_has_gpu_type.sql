AND r.gpu_type_id IN (
    SELECT id FROM label
    WHERE name = {gpu_type}
       OR (strpos(name, '=') > 0 AND ({gpu_type} = 'mixed' OR strpos(',' || name, ',' || {gpu_type} || '=') > 0))
)
