/* The invented site's fixed tables: partitions, nodes, applications and groups. */
#pragma once

#include <glib.h>

#define DEMO_CLUSTER "alpaca"

enum {
    DEMO_MINUTE = 60,
    DEMO_HOUR = 60 * DEMO_MINUTE,
    DEMO_DAY = 24 * DEMO_HOUR,
    /* The site opened this many days before the present, and has grown since. */
    DEMO_SITE_AGE_DAYS = 1096,
    DEMO_DEFAULT_MIB_PER_CPU = 1024,
    DEMO_NODE_COUNT = 9,
    DEMO_GROUP_COUNT = 14,
    DEMO_GROUP_APPLICATIONS = 4,
};

typedef enum { DEMO_CPU, DEMO_GPU_SLICE, DEMO_GPU_WHOLE, DEMO_HARDWARE_COUNT } DemoHardware;
typedef enum { DEMO_DEBUG, DEMO_GUI, DEMO_SHORT, DEMO_LONG, DEMO_QUEUE_COUNT } DemoQueue;

typedef struct {
    const char *name;
    int time_limit;
    int max_cpus;
    int max_mib_per_cpu;
} DemoPartition;

typedef struct {
    const char *name;
    DemoHardware hardware;
    int cpus;
    int mib;
    int gpus;
    gboolean interactive_only; /* kept for the debug and gui partitions */
} DemoNode;

/* A kind of work. The numbers are medians, around which each person has a habit of their own. */
typedef struct {
    const char *name;
    DemoHardware hardware;
    DemoQueue queue;
    int cpus;
    int seconds;
    int tasks; /* above 1 for work that is submitted as arrays */
    int used_mib_per_cpu;
    double efficiency;
    int frequency; /* against the person's other work */
} DemoApplication;

typedef struct {
    const char *name;
    const char *parent;
    int members;
    const DemoApplication *applications[DEMO_GROUP_APPLICATIONS];
} DemoGroup;

extern const DemoPartition demo_partitions[DEMO_HARDWARE_COUNT][DEMO_QUEUE_COUNT];
extern const DemoNode demo_nodes[DEMO_NODE_COUNT];

/* The first group is that of the demo's user and lead, and the last that of its admin. */
extern const DemoGroup demo_groups[DEMO_GROUP_COUNT];

/* What everybody does now and then, on the hardware of their other work: OnDemand apps and trial runs. */
extern const DemoApplication demo_sessions[DEMO_HARDWARE_COUNT];
extern const DemoApplication demo_trials[DEMO_HARDWARE_COUNT];

/* Slurm's name for each hardware's GPU; NULL where there is none. */
extern const char *const demo_gpu_types[DEMO_HARDWARE_COUNT];
