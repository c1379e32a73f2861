/* A submission: the workload says what it asks for and needs, and the scheduler adds when it ran. */
#pragma once

#include "core/demo/people.h"

typedef enum {
    DEMO_COMPLETED,
    DEMO_FAILED,
    DEMO_CANCELLED,
    DEMO_TIMEOUT,
    DEMO_OUT_OF_MEMORY,
    DEMO_REQUEUED,
    DEMO_RUNNING,
} DemoState;

/* How a task goes once it has a node. */
typedef struct {
    DemoState state;
    int seconds;
    double efficiency;
    int peak_kib;
} DemoFate;

typedef struct {
    int task;
    const DemoNode *node;
    gint64 submit;
    gint64 eligible;
    gint64 start;
    DemoFate fate; /* of this run: it may be cut short by a requeue, or not be over */
} DemoRun;

/* The tasks of a job that have not started: `first_task` and all after it. */
typedef struct {
    int first_task;
    gint64 submit;    /* a requeue resets it */
    gint64 eligible;  /* 0 while a dependency holds them */
    gint64 cancelled; /* 0 unless their owner gave up on them */
} DemoBacklog;

typedef struct DemoJob DemoJob;
struct DemoJob {
    int id; /* an array also owns the ids that follow, one for each further task */
    const DemoPerson *person;
    const DemoHabit *habit;
    DemoHabit *own_habit; /* the same, if no other job has it */
    const DemoPartition *partition;
    gint64 submit;
    int tasks;          /* above 1 for an array */
    int throttle;       /* most tasks at once; 0 for no limit */
    int patience;       /* seconds until its owner cancels what has not started; 0 for never */
    int requeued_after; /* seconds into its first run; 0 for never */
    gboolean dependent; /* waits until the job whose `next` it is has ended */
    DemoJob *next;
    gboolean jumps_queue;      /* so that it is under way whatever the load */
    const DemoNode *favourite; /* the node that it tries first, or NULL */
    gboolean insists;          /* on that node, and is still waiting for it */
    DemoFate *fates;           /* one a task */

    GArray *runs; /* of DemoRun, in order of start */
    DemoBacklog backlog;
    int running;
};
