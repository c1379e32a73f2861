/*
 * A segment tree whose leaves are the jobs, in order of need and then of arrival. Those that fit are then a
 * prefix, and a search leaves out each subtree that has no job short enough, or none earlier than the best.
 */
#include "core/whatif/backlog.h"

/* The least of each among the waiting jobs below. They need not be one job's. */
typedef struct {
    guint32 job, limit_s;
} Least;

static const Least EMPTY = {BACKLOG_NONE, G_MAXUINT32};

struct Backlog {
    const ReplayJob *jobs;
    guint32 leaves;  /* a power of two */
    guint32 *places; /* each job's leaf */
    guint32 *needs;  /* each leaf's */
    Least *tree;     /* the root is 1, and the children of n are 2n and 2n + 1 */
};

typedef struct {
    gint64 units, limit_s;
    guint32 best;
} Search;

static int by_need(const void *a, const void *b, void *data)
{
    const ReplayJob *jobs = data;
    return jobs[*(const guint32 *)a].need - jobs[*(const guint32 *)b].need;
}

Backlog *backlog_new(const GArray *jobs)
{
    guint32 leaves = 1U << g_bit_storage(jobs->len);
    Backlog *backlog = g_new(Backlog, 1);
    *backlog = (Backlog){(const ReplayJob *)jobs->data, leaves, g_new(guint32, leaves),
                         g_new(guint32, leaves), g_new(Least, 2 * (gsize)leaves)};
    g_autofree guint32 *order = g_new(guint32, leaves);
    for (guint32 job = 0; job < leaves; job++)
        order[job] = job;
    /* It is stable, so jobs of one need stay in order of arrival. */
    g_qsort_with_data(order, (int)jobs->len, sizeof *order, by_need, jobs->data);
    for (guint32 leaf = 0; leaf < leaves; leaf++) {
        backlog->places[order[leaf]] = leaf;
        backlog->needs[leaf] = leaf < jobs->len ? (guint32)backlog->jobs[order[leaf]].need : G_MAXUINT32;
        backlog->tree[leaf] = backlog->tree[leaves + leaf] = EMPTY;
    }
    return backlog;
}

void backlog_free(Backlog *backlog)
{
    g_free(backlog->places);
    g_free(backlog->needs);
    g_free(backlog->tree);
    g_free(backlog);
}

static void set_leaf(Backlog *backlog, guint32 job, Least least)
{
    Least *tree = backlog->tree;
    for (guint32 node = backlog->leaves + backlog->places[job]; node > 1; node /= 2) {
        tree[node] = least;
        least = (Least){MIN(least.job, tree[node ^ 1].job), MIN(least.limit_s, tree[node ^ 1].limit_s)};
    }
    tree[1] = least;
}

void backlog_add(Backlog *backlog, guint32 job)
{
    set_leaf(backlog, job, (Least){job, (guint32)backlog->jobs[job].limit_s});
}

void backlog_remove(Backlog *backlog, guint32 job)
{
    set_leaf(backlog, job, EMPTY);
}

/* `node` covers `width` leaves from `first`. */
static void descend(const Backlog *backlog, Search *search, guint32 node, guint32 first, guint32 width)
{
    Least least = backlog->tree[node];
    if (least.job >= search->best || least.limit_s > search->limit_s || backlog->needs[first] > search->units)
        return;
    const ReplayJob *earliest = &backlog->jobs[least.job];
    if (earliest->need <= search->units && earliest->limit_s <= search->limit_s) {
        search->best = least.job;
        return;
    }
    /* The half with the earliest job goes first, as what it finds rules out more of the other. */
    guint32 half = width / 2, left = 2 * node, side = backlog->tree[left].job != least.job;
    descend(backlog, search, left + side, first + side * half, half);
    descend(backlog, search, left + !side, first + !side * half, half);
}

guint32 backlog_first(const Backlog *backlog, gint64 units, gint64 limit_s)
{
    Search search = {units, limit_s, BACKLOG_NONE};
    descend(backlog, &search, 1, 0, backlog->leaves);
    return search.best;
}
