/* One line of a PBS accounting log: `05/06/2024 10:00:00;E;12.server;user=ada group=lab ...`. */
#pragma once

#include "core/base/timestamp.h"

/* The attributes that Quipu reads. Up to exec_host, they are those that can follow a name. */
#define PBS_KEYS(X)                                                                                          \
    X(USER, "user")                                                                                          \
    X(GROUP, "group")                                                                                        \
    X(ACCOUNT, "account")                                                                                    \
    X(PROJECT, "project")                                                                                    \
    X(ACCOUNTING_ID, "accounting_id")                                                                        \
    X(NAME, "jobname")                                                                                       \
    X(QUEUE, "queue")                                                                                        \
    X(CTIME, "ctime")                                                                                        \
    X(QTIME, "qtime")                                                                                        \
    X(ETIME, "etime")                                                                                        \
    X(START, "start")                                                                                        \
    X(END, "end")                                                                                            \
    X(INDICES, "array_indices")                                                                              \
    X(HOSTS, "exec_host")                                                                                    \
    X(VNODES, "exec_vnode")                                                                                  \
    X(GPU_SLOTS, "exec_gpus")                                                                                \
    X(SLOTS, "total_execution_slots")                                                                        \
    X(EXIT, "Exit_status")                                                                                   \
    X(RUN_COUNT, "run_count")                                                                                \
    X(SELECT, "Resource_List.select")                                                                        \
    X(PLACE, "Resource_List.place")                                                                          \
    X(NODES, "Resource_List.nodes")                                                                          \
    X(NODECT, "Resource_List.nodect")                                                                        \
    X(NCPUS, "Resource_List.ncpus")                                                                          \
    X(PROCS, "Resource_List.procs")                                                                          \
    X(NGPUS, "Resource_List.ngpus")                                                                          \
    X(GPUS, "Resource_List.gpus")                                                                            \
    X(GPU, "Resource_List.gpu")                                                                              \
    X(GPU_TYPE, "Resource_List.gpu_type")                                                                    \
    X(GPU_MODEL, "Resource_List.gpu_model")                                                                  \
    X(MEM, "Resource_List.mem")                                                                              \
    X(PMEM, "Resource_List.pmem")                                                                            \
    X(WALLTIME, "Resource_List.walltime")                                                                    \
    X(USED_CPUT, "resources_used.cput")                                                                      \
    X(USED_MEM, "resources_used.mem")                                                                        \
    X(USED_WALLTIME, "resources_used.walltime")

#define PBS_KEY_OF(key, name) PBS_##key,
typedef enum { PBS_KEYS(PBS_KEY_OF) PBS_KEY_COUNT } PbsKey;

/* Its text points into the line. */
typedef struct {
    Timestamp stamp; /* on the server's clock */
    char type;
    const char *id;
    char *message;
    const char *values[PBS_KEY_COUNT]; /* NULL if absent or empty */
} PbsRecord;

/* Cuts `line` into its four fields, in place. Fails if it is no record; `record` is set if only its stamp is
 * at fault. */
bool pbs_record_split(char *line, DateOrder order, PbsRecord *record, GError **error);

/* Cuts the message into values, in place. Fails if an attribute has two, or another record follows. */
bool pbs_record_read_values(PbsRecord *record, GError **error);

/* Fails with a message that quotes the value of `key`, which is not `expected`. */
bool pbs_record_refuse(const PbsRecord *record, PbsKey key, const char *expected, GError **error);

/* Leaves `number` alone if the attribute is absent. Fails if it is not a whole number. */
bool pbs_record_number(const PbsRecord *record, PbsKey key, gint64 *number, GError **error);
