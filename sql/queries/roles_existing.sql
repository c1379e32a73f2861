SELECT current_setting('server_version_num')::integer AS server,
       (SELECT pg_get_userbyid(datdba) FROM pg_database WHERE datname = {database}) AS owner,
       EXISTS (SELECT FROM pg_roles WHERE rolname = {writer}) AS has_writer,
       EXISTS (SELECT FROM pg_roles WHERE rolname = {reader}) AS has_reader,
       (SELECT rolsuper FROM pg_roles WHERE rolname = current_user)
           OR EXISTS (SELECT FROM pg_roles WHERE rolname = {writer} AND pg_has_role(oid, 'USAGE')) AS acts_as_writer
