/* The invented site's rules on which job may start, and where. */
#pragma once

#include "core/demo/job.h"

/* What one person's running jobs hold in one partition. */
typedef struct {
    int jobs;
    int gpus;
} DemoHolding;

/* What the running jobs hold. */
typedef struct {
    DemoResources nodes[DEMO_NODE_COUNT];
    DemoHolding people[][DEMO_HARDWARE_COUNT][DEMO_QUEUE_COUNT];
} DemoLedger;

/* An empty one. Free with g_free(). */
DemoLedger *demo_ledger_new(guint people);

/* Adds one task of `job`, or with a `sign` of -1 takes it off. */
void demo_ledger_charge(DemoLedger *ledger, const DemoJob *job, const DemoNode *node, int sign);

gboolean demo_is_interactive(DemoQueue queue);
gboolean demo_has_backlog(const DemoJob *job);
gboolean demo_is_throttled(const DemoJob *job);

/* Whether the node was in that partition `ago` seconds before the present. */
gboolean demo_is_in_partition(const DemoNode *node, DemoHardware hardware, DemoQueue queue, gint64 ago);

/* Whether it would have taken the job then, given room. */
gboolean demo_may_use(const DemoJob *job, const DemoNode *node, gint64 ago);

gboolean demo_fits(const DemoJob *job, const DemoNode *node, DemoResources used);

/* A morning about two weeks after `now`, when every node is taken out of service. */
gint64 demo_maintenance_start(gint64 now);

/* Slurm's reason why the job's next task could not start at `clock` even on an empty node, or NULL. */
const char *demo_obstacle(const DemoLedger *ledger, const DemoJob *job, gint64 clock, gint64 now);
