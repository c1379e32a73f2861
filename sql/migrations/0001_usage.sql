-- Runs, their sums by day, month and year, and who belongs to which group.
-- No foreign keys point at label: one writer works at a time, and they would double an import's cost.

CREATE TABLE migration (
    version    integer PRIMARY KEY,
    applied_at timestamptz NOT NULL DEFAULT now()
);

-- Every name is stored once. Columns that end in _id hold these ids, with 0 for unknown.
CREATE TABLE label (
    id   integer PRIMARY KEY,
    name text COLLATE "C" NOT NULL UNIQUE
);
INSERT INTO label VALUES (1, 'unassigned'), (2, '(others)');

CREATE FUNCTION label_name(integer) RETURNS text LANGUAGE sql STABLE PARALLEL SAFE
    AS 'SELECT name FROM label WHERE id = $1';

-- As Slurm shows it: 12, 12_3 or 12+1.
CREATE FUNCTION job_id(job_number bigint, task integer, het_number bigint, het_offset integer) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$SELECT CASE WHEN task >= 0 THEN job_number::text || '_' || task::text
                     ELSE coalesce(het_number::text || '+' || het_offset::text, job_number::text) END$$;

-- The partitions in which runs have started. A cluster may also be here with partition 0.
CREATE TABLE seen_partition (
    cluster_id   integer,
    partition_id integer,
    last_day     date,
    PRIMARY KEY (cluster_id, partition_id)
);

-- One row of facts about the runs as a whole.
CREATE TABLE run_state (
    single         boolean PRIMARY KEY DEFAULT true CHECK (single),
    timezone       text,                       -- in which usage_day's days are cut
    longest_stay_s bigint NOT NULL DEFAULT 0,  -- from listed_at to the end; bounds a search by period
    updated_at     timestamptz
);
INSERT INTO run_state DEFAULT VALUES;

-- One allocation. NULL is unknown. What most queries read comes first, in an order that needs little padding;
-- the first six are all that a search by name reads of most rows.
-- A column marked "as X" mostly equals X, and is then NULL, with -1 for unknown. Readers use the view below.
CREATE TABLE stored_run (
    task          integer NOT NULL,      -- -1 outside an array; -2 for an array's tasks that have not run
    name_letters  smallint NOT NULL,     -- see core/import/name_letters.h
    superseded    boolean NOT NULL,      -- other runs stand for it in a list of jobs
    wait_unknown  boolean NOT NULL,      -- it continues a run that was resized, or its trace has no wait
    end_time      timestamptz,           -- set exactly when the run is over
    elapsed_s     integer NOT NULL,
    cluster_id    integer NOT NULL,
    job_number    bigint NOT NULL,       -- the array's id for a task, else Slurm's raw id
    submit        timestamptz NOT NULL,
    listed_at     timestamptz NOT NULL,  -- the first submit of its job or, for a task, of its array
    digest        bigint NOT NULL,       -- see core/import/known_runs.h
    user_id       integer NOT NULL,
    account_id    integer NOT NULL,
    unix_group_id integer NOT NULL,
    partition_id  integer NOT NULL,
    qos_id        integer NOT NULL,
    state_id      integer NOT NULL,
    gpu_type_id   integer NOT NULL,      -- a type, none, untyped, or a mix such as a100=1,v100=2
    jobs          integer NOT NULL,      -- how many jobs it counts as: 0 for an earlier run, many for task -2
    start_time    timestamptz,           -- set exactly when it has started
    next_submit   timestamptz,           -- of the next run with this id and user
    cpu_used_ms   bigint,
    wait_s        integer,
    cpus          integer,               -- these were allocated or, if it never started, asked for
    gpus          integer,
    nodes         integer,
    memory_mib    bigint,
    name          text,
    node_list     text,                  -- empty if none was assigned
    exit_code     smallint,
    signal        smallint,              -- as exit_code
    time_limit_s  integer,               -- 2147483647 for no limit
    step_tasks    integer,               -- the most tasks of any step
    asked_cpus    integer,               -- as cpus. asked_ is the request; on whole nodes a job is given more
    asked_nodes   integer,               -- as nodes
    asked_gpus    integer,               -- as gpus
    asked_gpu_type_id integer,           -- as gpu_type_id, with 0 for unknown; untyped asks for any
    billing       integer,               -- as cpus
    shards        integer,               -- as gpus
    het_offset    integer,
    grades        bigint NOT NULL,       -- how well each field is known; see core/import/run.h
    raw_number    bigint,
    job_submit    timestamptz,           -- PBS's ctime, which all runs of a job share; see core/import/reruns.h
    eligible      timestamptz,           -- as submit
    het_number    bigint,
    max_rss_kib   bigint,                -- the peak of its largest task
    total_rss_kib bigint,                -- the sum of its tasks' peaks, in the step where that is largest
    asked_memory_mib bigint,             -- as memory_mib
    tasks         text                   -- of task -2: those with no run of their own, as in 1-9:2,12
);

-- A run's two identities. Outside arrays the first is the raw id too.
-- The indexes that only readers need are built after the first rows, by sql/queries/run_indexes.sql.
CREATE UNIQUE INDEX run_by_id ON stored_run (job_number, task, cluster_id, submit);
CREATE INDEX run_by_raw_id ON stored_run (raw_number) WHERE task >= 0;

CREATE VIEW run AS
SELECT job_number, task, raw_number, het_number, het_offset, tasks, jobs, superseded,
       cluster_id, user_id, account_id, unix_group_id, partition_id, qos_id, state_id, exit_code, name, name_letters,
       listed_at, job_submit, submit, start_time, end_time, next_submit, elapsed_s, wait_s, wait_unknown, time_limit_s,
       cpus, nodes, gpus, gpu_type_id, memory_mib, node_list, cpu_used_ms, max_rss_kib, total_rss_kib, step_tasks,
       nullif(coalesce(eligible, submit), to_timestamp(-1)) AS eligible,
       nullif(coalesce(signal, exit_code), -1) AS signal,
       nullif(coalesce(shards, gpus), -1) AS shards,
       nullif(coalesce(billing, cpus), -1) AS billing,
       nullif(coalesce(asked_cpus, cpus), -1) AS asked_cpus,
       nullif(coalesce(asked_nodes, nodes), -1) AS asked_nodes,
       nullif(coalesce(asked_gpus, gpus), -1) AS asked_gpus,
       nullif(coalesce(asked_memory_mib, memory_mib), -1) AS asked_memory_mib,
       coalesce(asked_gpu_type_id, gpu_type_id) AS asked_gpu_type_id
FROM stored_run;

-- A PBS record with only an id and a time, kept for the job's other records, which may be imported later.
CREATE TABLE run_mark (
    job_number bigint,
    at         timestamptz,
    cluster_id integer,
    task       integer,  -- -2 for a whole array
    state_id   integer,  -- CANCELLED by request, ENDED by the server, REQUEUED, or REVOKED for another server
    PRIMARY KEY (job_number, task, cluster_id, at, state_id)
);

-- The runs summed by the site's days, with one row for each key. Sums that are mostly zero are NULL for it.
CREATE TABLE usage_day (
    day                date NOT NULL,
    cluster_id         integer NOT NULL,
    user_id            integer NOT NULL,
    account_id         integer NOT NULL,
    unix_group_id      integer NOT NULL,
    partition_id       integer NOT NULL,
    qos_id             integer NOT NULL,
    gpu_type_id        integer NOT NULL,
    wall_ms            bigint NOT NULL,
    cpu_ms             bigint NOT NULL,
    gpu_ms             bigint NOT NULL,
    jobs_started       integer NOT NULL,
    jobs_submitted     integer NOT NULL,
    node_ms            bigint NOT NULL,
    billing_ms         bigint NOT NULL,
    cpu_used_ms        bigint NOT NULL,
    cpu_measured_ms    bigint NOT NULL,   -- the part of cpu_ms whose use is known
    wait_s             bigint,
    submit_wait_s      bigint,
    shard_ms           bigint,
    waits              integer NOT NULL,  -- runs in wait_s
    jobs_never_started integer,
    jobs_completed     integer,
    jobs_failed        integer,
    jobs_cancelled     integer,
    jobs_timed_out     integer,
    jobs_out_of_memory integer,
    jobs_other         integer,
    each_wait          bytea              -- see core/import/number_list.h
);
CREATE INDEX usage_day_by_day ON usage_day (day);
CREATE INDEX usage_day_by_user ON usage_day (user_id, day);

-- The same by month and by year, under its first day. A year has no each_wait.
CREATE TABLE usage_month (LIKE usage_day);
CREATE INDEX usage_month_by_day ON usage_month (day);
CREATE INDEX usage_month_by_user ON usage_month (user_id, day);

CREATE TABLE usage_year (LIKE usage_day);
CREATE INDEX usage_year_by_day ON usage_year (day);
CREATE INDEX usage_year_by_user ON usage_year (user_id, day);

-- The days' sums of everybody together: user, account, Unix group and QOS are 0.
CREATE TABLE partition_day (LIKE usage_day);
CREATE INDEX partition_day_by_day ON partition_day (day);

-- The runs summed by month and by their name. A run counts in each month in which it started or took time.
CREATE TABLE name_month (
    day               date NOT NULL,     -- the month's first
    cluster_id        integer NOT NULL,
    cpu_ms            bigint NOT NULL,
    gpu_ms            bigint NOT NULL,
    jobs              integer NOT NULL,  -- that started
    runs              integer NOT NULL,
    runs_knowing_gpus integer NOT NULL,
    text              text COLLATE "C" NOT NULL,  -- empty for unknown
    users             bytea              -- each run's, packed as each_wait is
);
-- A text may be too long for an index.
CREATE INDEX name_month_by_key ON name_month (day, hashtext(text));

-- Their CPU and GPU time by their list of nodes, on each day of a month.
CREATE TABLE node_month (
    day        date NOT NULL,
    cluster_id integer NOT NULL,
    text       text COLLATE "C" NOT NULL,
    each_day   bytea NOT NULL  -- see core/import/node_sums.h
);
CREATE INDEX node_month_by_key ON node_month (day, hashtext(text));

-- What the runs that are listed on one day of UTC hold, so that a list of jobs can pass over the day.
CREATE TABLE listed_day (
    day         timestamptz,
    cluster_id  integer,
    first_end   timestamptz NOT NULL,  -- none of them was over before this
    last_submit timestamptz NOT NULL,
    lowest      float8[] NOT NULL,     -- of its jobs and arrays, by each sort of core/import/job_sorts.h
    highest     float8[] NOT NULL,     -- both have a row for all states, then one for each of state_ids
    state_ids   integer[] NOT NULL,
    mixes_names boolean NOT NULL,      -- some job or array has runs of several names
    name        text,                  -- each name once, on a line of its own; NULL if too many or too long
    PRIMARY KEY (day, cluster_id)
);

CREATE TABLE membership (
    line       integer PRIMARY KEY,       -- the order of the people file
    user_id    integer NOT NULL,
    group_id   integer NOT NULL,
    is_lead    boolean NOT NULL,
    is_primary boolean NOT NULL,
    first_day  date,
    last_day   date
);
CREATE INDEX membership_by_user ON membership (user_id);

CREATE TABLE subgroup (
    group_id  integer PRIMARY KEY,
    parent_id integer NOT NULL
);

CREATE TABLE person (
    user_id   integer PRIMARY KEY,
    full_name text NOT NULL
);

-- Every group that the people file names.
CREATE TABLE group_detail (
    group_id  integer PRIMARY KEY,
    full_name text,
    kind      text   -- in lower case: research, support, test and so on
);
