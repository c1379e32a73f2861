/* A small simulated cluster for the estimator's tests: small jobs scatter over its nodes. */
#pragma once

#include "core/wait/learn.h"
#include "core/wait/snapshot.h"

enum { NODES = 4, NODE_CPUS = 64, NODE_MIB = 256000, NODE_GPUS = 2, TICK_S = 300, DAWN = 1700000000 };

static const char *const PARTITIONS[] = {"main", "gpu", NULL};
static const char *const ALL_NODES[] = {"n0", "n1", "n2", "n3", NULL};
static const char *const ONE_NODE[NODES][2] = {{"n0"}, {"n1"}, {"n2"}, {"n3"}};
static const char *const USERS[] = {"ada", "bo", "cy", "di", "ed"};

static const WaitNode MACHINE[NODES] = {
    {"n0", PARTITIONS, NODE_CPUS, NODE_MIB, .gpus = {{"a100", NODE_GPUS}}},
    {"n1", PARTITIONS, NODE_CPUS, NODE_MIB, .gpus = {{"v100", NODE_GPUS}}},
    {"n2", PARTITIONS, NODE_CPUS, .memory_mib = NODE_MIB},
    {"n3", PARTITIONS, NODE_CPUS, .memory_mib = NODE_MIB},
};

enum { SMALL, WHOLE, SPREAD, A100, V100, KINDS };

static const WaitRequest REQUESTS[KINDS] = {
    [SMALL] = {"main", "ada", .cpus = 10, .nodes = 1, .memory_mib = 1000, .time_limit_s = 14400},
    [WHOLE] = {"main", "ada", .cpus = 48, .nodes = 1, .time_limit_s = 1800},
    [SPREAD] = {"main", "ada", .cpus = 48, .time_limit_s = 1800},
    [A100] = {"gpu", "ada", .gpu_type = "a100", .cpus = 1, .nodes = 1, .gpus = 1, .time_limit_s = 14400},
    [V100] = {"gpu", "ada", .gpu_type = "v100", .cpus = 1, .nodes = 1, .gpus = 1, .time_limit_s = 14400},
};

static inline WaitHistory history_of(const GArray *jobs)
{
    return (WaitHistory){(const WaitJob *)jobs->data, jobs->len, MACHINE, NODES};
}

/* The nodes that can take the request now, the emptiest if it wants one; NULL if it has to wait. */
static inline const char *const *world_place(const WaitRequest *request, const GPtrArray *queue, gint64 now)
{
    gint64 cpus[NODES] = {0}, gpus[NODES] = {0};
    for (guint i = 0; i < queue->len; i++) {
        const WaitJob *job = queue->pdata[i];
        for (int node = 0; node < NODES && job->start && job->end > now; node++)
            if (job->ran_on == ALL_NODES || job->ran_on == ONE_NODE[node]) {
                cpus[node] += job->request.cpus / (job->ran_on == ALL_NODES ? NODES : 1);
                gpus[node] += job->request.gpus;
            }
    }
    int emptiest = 0, fullest = 0;
    for (int node = 1; node < NODES; node++) {
        emptiest = cpus[node] < cpus[emptiest] ? node : emptiest;
        fullest = cpus[node] > cpus[fullest] ? node : fullest;
    }
    if (!request->nodes)
        return cpus[fullest] + request->cpus / NODES <= NODE_CPUS ? ALL_NODES : NULL;
    int node = request->gpus ? g_str_equal(request->gpu_type, "v100") : emptiest;
    return cpus[node] + request->cpus <= NODE_CPUS && gpus[node] + request->gpus <= NODE_GPUS ? ONE_NODE[node]
                                                                                              : NULL;
}

/* `count` jobs, each started as soon as it fits, or cancelled. Many events share their second. */
static inline GArray *world_run(guint32 seed, guint count)
{
    static const int MIX[] = {SMALL, SMALL, SMALL, SMALL, SMALL, WHOLE, SPREAD, SPREAD, A100, V100};
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    GArray *jobs = g_array_sized_new(FALSE, TRUE, sizeof(WaitJob), count);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    for (gint64 now = DAWN; jobs->len < count || queue->len; now += TICK_S) {
        while (jobs->len < count && g_rand_double(rand) < 0.3) {
            WaitJob job = {REQUESTS[MIX[g_rand_int_range(rand, 0, G_N_ELEMENTS(MIX))]], .eligible = now};
            job.request.user = USERS[g_rand_int_range(rand, 0, G_N_ELEMENTS(USERS))];
            g_array_append_val(jobs, job);
            g_ptr_array_add(queue, &g_array_index(jobs, WaitJob, jobs->len - 1));
        }
        for (guint i = 0; i < queue->len; i++) {
            WaitJob *job = queue->pdata[i];
            if (!job->start && (job->ran_on = world_place(&job->request, queue, now))) {
                job->start = now;
                job->end = now + job->request.time_limit_s * g_rand_int_range(rand, 3, 7) / 6;
            } else if (job->start ? job->end <= now : g_rand_double(rand) < 0.005) {
                job->end = now;
                g_ptr_array_remove_index(queue, i--);
            }
        }
    }
    return jobs;
}

static inline WaitSnapshot *snapshot_of(const WaitHistory *history, gint64 now, bool live)
{
    g_autoptr(GBytes) bytes = wait_snapshot_freeze(history, now, live);
    WaitSnapshot *snapshot = wait_snapshot_load(bytes, NULL);
    assert_non_null(snapshot);
    return snapshot;
}
