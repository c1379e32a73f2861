#include "core/import/cluster/formats.h"

#include <string.h>

#include "core/import/cluster/readers.h"

#define BIT(part) (1U << (part))

const SavedFormat SAVED_FORMATS[] = {
    {"configuration", "scontrol show config", SHAPE_SETTINGS,
     .marks = "Configuration data as of,AccountingStorageBackupHost ",
     .needs = "ClusterName,PriorityType,SLURM_VERSION", .read = scontrol_read_config,
     .parts = BIT(PART_CONFIG)},
    {"partitions", "scontrol -a show partition", SHAPE_BLOCKS,
     .marks = "PartitionName=", .needs = "MaxTime,State,MaxMemPerCPU|MaxMemPerNode",
     .read = scontrol_read_partition, .parts = BIT(PART_PARTITIONS)},
    {"nodes", "scontrol -a -d show node", SHAPE_BLOCKS,
     .marks = "NodeName=", .needs = "CPUAlloc,CPUTot,RealMemory,State,AllocTRES", .read = scontrol_read_node,
     .parts = BIT(PART_NODES) | BIT(PART_NODE_STATES)},
    {"reservations", "scontrol show reservation", SHAPE_BLOCKS, .marks = "ReservationName=",
     .needs = "StartTime,EndTime,Flags,State", .when_none = "No reservations in the system",
     .read = scontrol_read_reservation, .parts = BIT(PART_RESERVATIONS), .may_be_empty = true},

    {"job accounting", .marks = "JobID|JobIDRaw,JobIDRaw|JobName|Submit|Start|End|Elapsed|ExitCode|AllocCPUS",
     .refusal = "this is sacct's output; use quipu import jobs"},
    {"priorities", "sprio -o '%i|%r|%S|%A|%B|%F|%J|%P|%Q|%N|%T'", SHAPE_WORDS,
     .marks = "JOBID,AGE|FAIRSHARE|JOBSIZE|SITE|ASSOC", .read = sprio_read_job, .parts = BIT(PART_PRIORITIES),
     .may_be_empty = true},
    {"queue",
     "SLURM_BITSTR_LEN=0 squeue -a -O 'JobArrayID:|,JobID:|,UserName:|,Account:|,QOS:|,Partition:|,State:|,"
     "Reason:|,Dependency:|,PriorityLong:|,SubmitTime:|,EligibleTime:|,StartTime:|,TimeLimit:|,tres-alloc:|,"
     "tres-per-node:|,tres-per-job:|,NodeList:|,Name:'",
     .marks = "JOBID", .needs = "USER,PARTITION,STATE|ST",
     .wants = "ACCOUNT,QOS,REASON|NODELIST(REASON),PRIORITY,SUBMIT_TIME,START_TIME,TIME_LIMIT,TRES_ALLOC",
     .free_text = "NAME|FEATURES|COMMENT|COMMAND|WORK_DIR|WCKEY|LICENSES|REASON|NODELIST(REASON)",
     .read = squeue_read_job, .parts = BIT(PART_QUEUE), .may_be_empty = true, .survives_bad_rows = true},
    {"fair shares", "sshare -a -m -P -o Account,User,Partition,NormShares,EffectvUsage,FairShare,GrpTRESRaw",
     .marks = "Account,NormShares|RawShares|EffectvUsage|FairShare", .needs = "User,FairShare",
     .read = sshare_read_share, .parts = BIT(PART_FAIR_SHARES)},

    {"coordinators", "sacctmgr -P show account withcoord",
     .marks = "Account,CoordAccounts|Coordinators|Coord", .unless = "User",
     .needs = "CoordAccounts|Coordinators", .free_text = "Descr|Org", .read = sacctmgr_read_account,
     .parts = BIT(PART_COORDINATORS), .guards_its_end = true},
    {"coordinators", .marks = "User,CoordAccounts|Coordinators|Coord", .unless = "Account",
     .needs = "CoordAccounts|Coordinators", .read = sacctmgr_read_user, .parts = BIT(PART_COORDINATORS),
     .guards_its_end = true},
    {"associations",
     "sacctmgr -P show assoc format=Cluster,Account,ParentName,User,Partition,QOS,DefaultQOS,GrpTRES,"
     "GrpTRESMins,GrpTRESRunMins,GrpJobs,GrpSubmit,GrpWall,MaxTRES,MaxTRESPerNode,MaxTRESMins,MaxWall,"
     "MaxJobs,"
     "MaxSubmit",
     .marks = "Account,User", .wants = "Partition,QOS,GrpTRES,MaxTRES,MaxJobs,MaxWall",
     .free_text = "Descr|Org|Comment", .read = sacctmgr_read_association, .parts = BIT(PART_ASSOCIATIONS),
     .guards_its_end = true},
    {"default accounts", "sacctmgr -P show user", .marks = "User,DefAcct|DefaultAccount|Admin",
     .needs = "DefAcct|DefaultAccount", .read = sacctmgr_read_user},
    {"coordinators", .marks = "Account,Descr|Org", .needs = "CoordAccounts|Coordinators",
     .read = sacctmgr_read_account},
    {"node events", "sacctmgr -P show event All_Time format=Cluster,NodeName,Start,End,State,TRES,Reason",
     .marks = "NodeName,TimeStart|Start", .unless = "Name", .needs = "TimeEnd|End", .free_text = "Reason",
     .read = sacctmgr_read_event, .parts = BIT(PART_NODE_EVENTS), .may_be_empty = true},
    {"past reservations",
     "sacctmgr -P show reservation Start=2000-01-01 format=Cluster,Name,Start,End,TRES,Flags,NodeName,Unused",
     .marks = "Name,TimeStart", .needs = "TimeEnd", .read = sacctmgr_read_reservation,
     .parts = BIT(PART_PAST_RESERVATIONS), .may_be_empty = true},
    {"trackable resources", .marks = "Type,Name,ID"},
    {"sreport's totals", .marks = "Cluster,Reported|Used"},
    {"QOS",
     "sacctmgr -P show qos format=Name,Priority,GraceTime,Preempt,PreemptMode,Flags,UsageFactor,LimitFactor,"
     "GrpTRES,GrpTRESMins,GrpTRESRunMins,GrpJobs,GrpSubmit,GrpWall,MaxTRES,MaxTRESPerNode,MaxTRESMins,"
     "MaxWall,"
     "MaxTRESPU,MaxJobsPU,MaxSubmitPU,MaxTRESPA,MaxJobsPA,MaxSubmitPA,MinTRES",
     .marks = "Name,Priority|GraceTime|Preempt|Flags|UsageFactor|GrpTRES|MaxTRES|MaxTRESPU|MaxWall|MaxJobsPU",
     .wants = "Flags,GrpTRES,MaxTRES,MaxWall,MaxTRESPU,MaxJobsPU", .free_text = "Descr",
     .read = sacctmgr_read_qos, .parts = BIT(PART_QOS), .guards_its_end = true},
    {NULL},
};

const char *saved_format_command(const SavedFormat *format)
{
    const SavedFormat *first = SAVED_FORMATS;
    while (strcmp(first->kind, format->kind) != 0)
        first++;
    return first->command;
}
