DELETE FROM run WHERE ctid = ANY ({places}::tid[])
