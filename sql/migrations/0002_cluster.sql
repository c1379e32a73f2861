-- What Slurm says of a cluster: its set-up with dates, its state now, and how fresh each is.
-- These tables are small, so names are text. Memory is in MiB. NULL is unknown or, of a limit, none.
--
-- "resources" are objects such as {"cpu": 4, "mem": 8192, "node": 1, "gres/gpu": 2, "gres/gpu:a100": 2}.
-- "limits" map a scope to resources, to which "jobs" (running), "submitted_jobs" and "time_s" are added:
--     job, node (a job's share of one), job_minimum, job_minutes (resources x minutes of one job)
--     user, account      what each may have at once
--     group              what all under the QOS or the association may have at once
--     group_minutes      a budget, with GrpWall as time_s; group_running_minutes: what their running jobs still have before them

-- The set-up. A row never changes: valid_to closes it, and its successor starts at that instant.

CREATE TABLE slurm_config (
    cluster_id          integer NOT NULL,
    valid_from          timestamptz NOT NULL,
    valid_to            timestamptz,
    version             text,
    priority_type       text,     -- basic or multifactor
    priority_weights    jsonb,    -- numbers: age, association, fair_share, job_size, partition, qos
    priority_tres       text,     -- PriorityWeightTRES as written
    favor_small         boolean,
    max_age_s           integer,
    half_life_s         integer,  -- 0: usage never decays
    usage_reset         text,     -- PriorityUsageResetPeriod in lower case, such as none or monthly
    scheduler_type      text,     -- backfill or builtin
    preempt_type        text,     -- none, partition_prio or qos
    preempt_mode        text,     -- as scontrol spells it, such as REQUEUE or GANG,SUSPEND
    enforces            text[],   -- AccountingStorageEnforce in lower case
    accounted_tres      text[],   -- AccountingStorageTRES
    default_mem_per_cpu  bigint,
    default_mem_per_node bigint,
    max_mem_per_cpu      bigint,
    max_mem_per_node     bigint,
    default_mem_per_gpu  bigint,
    default_cpus_per_gpu bigint,
    enforce_part_limits  text,     -- no, any or all
    max_array_size       bigint,
    max_array_tasks      bigint,   -- of SchedulerParameters
    submit_plugins       text[],   -- JobSubmitPlugins and CliFilterPlugins
    select_type          text,     -- such as cons_tres or linear
    ignores_memory       boolean,  -- SelectTypeParameters does not make it a resource
    gres_types           text[],
    licenses             text[]    -- each a name and perhaps :COUNT; not those that slurmdbd serves
);

CREATE TABLE slurm_partition (
    cluster_id           integer NOT NULL,
    valid_from           timestamptz NOT NULL,
    valid_to             timestamptz,
    name                 text NOT NULL,
    state                text NOT NULL,  -- UP, DOWN, DRAIN or INACTIVE
    is_default           boolean NOT NULL,
    hidden               boolean NOT NULL,
    root_only            boolean NOT NULL,
    needs_reservation    boolean NOT NULL,
    whole_nodes          boolean NOT NULL,  -- OverSubscribe=EXCLUSIVE
    node_list            text,
    nodes                integer,
    cpus                 integer,
    time_limit_s         integer,
    default_time_s       integer,
    min_nodes            integer,           -- NULL for 0
    max_nodes            integer,
    max_cpus_per_node    integer,
    default_mem_per_cpu  bigint,            -- with neither of a pair, slurm_config's holds
    default_mem_per_node bigint,
    max_mem_per_cpu      bigint,
    max_mem_per_node     bigint,
    default_mem_per_gpu  bigint,
    default_cpus_per_gpu bigint,
    qos                  text,
    allow_accounts       text[],            -- NULL for all
    deny_accounts        text[],
    allow_qos            text[],
    deny_qos             text[],
    allow_groups         text[],
    priority_tier        integer,
    preempt_mode         text,              -- as scontrol shows it, which is the cluster's where none is set
    grace_s              integer
);

CREATE TABLE slurm_node (
    cluster_id       integer NOT NULL,
    valid_from       timestamptz NOT NULL,
    valid_to         timestamptz,
    name             text NOT NULL,
    cpus             integer NOT NULL,  -- those that jobs can have
    sockets          integer,
    threads_per_core integer,
    memory_mib       bigint,
    disk_mib         bigint,            -- TmpDisk
    gres             text,              -- as Slurm spells it, in whose letter case a job has to ask
    gpus             jsonb NOT NULL,    -- counts by type, with "untyped" for those that have none
    features         text[],
    partitions       text[]
);

CREATE TABLE slurm_qos (
    cluster_id   integer NOT NULL,
    valid_from   timestamptz NOT NULL,
    valid_to     timestamptz,
    name         text NOT NULL,
    priority     bigint,
    flags        text[],  -- as sacctmgr spells them, such as DenyOnLimit
    preempts     text[],  -- names of QOS
    preempt_mode text,    -- in capitals; NULL for the cluster's
    grace_s      integer,
    usage_factor float8,  -- weighs what its jobs take of a budget
    limit_factor float8,  -- multiplies the associations' GrpTRES and MaxTRES
    limits       jsonb NOT NULL
);

-- An account, or a user in one. Its scopes are job, node, job_minutes, user and the three of a group.
CREATE TABLE slurm_association (
    cluster_id  integer NOT NULL,
    valid_from  timestamptz NOT NULL,
    valid_to    timestamptz,
    account     text COLLATE "C" NOT NULL,
    login       text COLLATE "C",  -- NULL for the account itself
    partition   text,              -- NULL for any
    parent      text COLLATE "C",  -- of an account
    is_default  boolean,           -- the user's default account
    qos         text[],
    default_qos text,
    limits      jsonb NOT NULL
);
CREATE INDEX slurm_association_by_login ON slurm_association (login, account) WHERE valid_to IS NULL;
CREATE INDEX slurm_association_by_parent ON slurm_association (parent) WHERE valid_to IS NULL;

-- Those of an account's parents are listed with it too, as Slurm lists them.
CREATE TABLE slurm_coordinator (
    cluster_id integer NOT NULL,
    valid_from timestamptz NOT NULL,
    valid_to   timestamptz,
    account    text COLLATE "C" NOT NULL,
    login      text COLLATE "C" NOT NULL
);

-- The state now. Each reading replaces a cluster's rows.

CREATE TABLE node_state (
    cluster_id      integer NOT NULL,
    name            text NOT NULL,
    state           text NOT NULL,     -- as scontrol spells it, such as MIXED or IDLE+DRAIN
    takes_jobs      boolean NOT NULL,  -- neither down, drained, failing, unresponsive, reserved nor in maintenance
    used_cpus       integer NOT NULL,
    used_memory_mib bigint,
    used_gpus       jsonb NOT NULL     -- by type
);

-- Pending, running and suspended jobs. An array's pending tasks are one row.
CREATE TABLE queued_job (
    cluster_id    integer NOT NULL,
    id            text NOT NULL,    -- 12, 12_3, 12+1 or 12_[4-9%2]
    raw_number    bigint NOT NULL,  -- the id's first number, where the raw one is unknown
    tasks         integer,          -- of such a row
    login         text COLLATE "C" NOT NULL,
    name          text,
    account       text COLLATE "C",
    qos           text,
    partitions    text[] NOT NULL,
    state         text NOT NULL,
    reason        text,             -- of a pending job, as squeue prints it
    dependency    text,
    priority      bigint,
    submit        timestamptz,
    eligible      timestamptz,
    start_time    timestamptz,      -- of a pending job: the scheduler's plan
    time_limit_s  integer,
    resources     jsonb NOT NULL,   -- allocated or, if pending, asked for by one task
    node_list     text
);
CREATE INDEX queued_job_by_login ON queued_job (login);
CREATE INDEX queued_job_by_account ON queued_job (account);

CREATE TABLE job_priority (
    cluster_id integer NOT NULL,
    raw_number bigint NOT NULL,
    partition  text,
    factors    jsonb NOT NULL  -- weighted points: age, association, fair_share, job_size, partition, qos, tres, site, nice
);

CREATE TABLE fair_share (
    cluster_id   integer NOT NULL,
    account      text NOT NULL,
    login        text,
    partition    text,
    factor       float8,  -- of a user: from 0 to 1
    share        float8,  -- sshare's NormShares
    usage        float8,  -- its EffectvUsage
    used_minutes jsonb    -- resources x minutes, against group_minutes
);

-- History that later readings add to.

CREATE TABLE reservation (
    cluster_id     integer NOT NULL,
    name           text NOT NULL,
    start_time     timestamptz NOT NULL,
    end_time       timestamptz,
    node_list      text,
    cpus           integer,
    is_maintenance boolean,
    partitions     text[],  -- those with one of its nodes
    users          text[],  -- who may use it or, with a - before each name, who may not
    accounts       text[],
    unix_groups    text[],
    unused_s       float8,
    PRIMARY KEY (cluster_id, name, start_time)
);

-- A time in which a node was down or drained.
CREATE TABLE node_event (
    cluster_id integer NOT NULL,
    node       text NOT NULL,
    start_time timestamptz NOT NULL,
    end_time   timestamptz,
    state      text,
    reason     text,
    cpus       integer,
    PRIMARY KEY (cluster_id, node, start_time)
);

-- The scheduler's first plan for each job that it planned, to be held against the real start.
CREATE TABLE planned_start (
    cluster_id integer NOT NULL,
    raw_number bigint NOT NULL,
    submit     timestamptz NOT NULL,
    start_time timestamptz NOT NULL,
    PRIMARY KEY (cluster_id, raw_number, submit)
);

-- When each of the tables above was last read from Slurm.
CREATE TABLE cluster_part (
    cluster_id integer,
    part       text,
    taken_at   timestamptz NOT NULL,
    names      text[],  -- of the partitions: Slurm's order
    PRIMARY KEY (cluster_id, part)
);

-- The time whose jobs the collector has fetched, without a gap.
CREATE TABLE collected_span (
    cluster_id  integer PRIMARY KEY,
    first_time  timestamptz NOT NULL,
    last_time   timestamptz NOT NULL,
    since       timestamptz,  -- how far back it is to reach, by the latest --since
    oldest_sign timestamptz   -- the oldest event or job's end that was seen; it decides where there is no --since
);

-- How each way in for data last fared.
CREATE TABLE source_status (
    source       text,
    cluster      text,  -- empty where none applies, or it is not known
    succeeded_at timestamptz,
    failed_at    timestamptz,
    error        text,  -- NULL since the last success
    PRIMARY KEY (source, cluster)
);

-- Who is in which group today, and which group is under which: by the people file, and by Slurm.
-- Slurm's rows count only where groups are accounts. Its root account is above all, and so no group's parent.

CREATE VIEW member_today (user_id, group_id, is_lead, from_slurm) AS
    SELECT user_id, group_id, is_lead, false
    FROM membership
    WHERE current_date BETWEEN coalesce(first_day, '-infinity') AND coalesce(last_day, 'infinity')
    UNION ALL
    SELECT person.id, account.id, is_lead, true
    FROM (SELECT login, account, false AS is_lead FROM slurm_association WHERE valid_to IS NULL
          UNION ALL
          SELECT login, account, true FROM slurm_coordinator WHERE valid_to IS NULL) AS pair
    JOIN label AS person ON person.name = pair.login
    JOIN label AS account ON account.name = pair.account;

CREATE VIEW group_parent (group_id, parent_id, from_slurm) AS
    SELECT group_id, parent_id, false FROM subgroup
    UNION ALL
    SELECT child.id, above.id, true
    FROM slurm_association
    JOIN label AS child ON child.name = account
    JOIN label AS above ON above.name = parent
    WHERE valid_to IS NULL AND login IS NULL AND parent <> 'root';
