#include "core/demo/fair_tree.h"

#include "core/base/order.h"

#include <math.h>

typedef struct {
    const GPtrArray *people;
    double *used; /* CPU seconds, faded, by person */
    GArray *shares;
    int ranked, members;
} Tree;

static void add_use(Tree *tree, const DemoJob *job, gint64 now)
{
    for (guint i = 0; i < job->runs->len; i++) {
        const DemoRun *run = &g_array_index(job->runs, DemoRun, i);
        double age = (double)(now - run->start) - run->fate.seconds / 2.0;
        tree->used[job->person->number] += exp2(-age / DEMO_HALF_LIFE) * run->fate.seconds * job->habit->cpus;
    }
}

/* An account has a share for each of its people, those of its sub-accounts included. */
static DemoShare account_share(const Tree *tree, const DemoGroup *group)
{
    DemoShare share = {.group = group};
    for (guint i = 0; i < tree->people->len; i++) {
        const DemoPerson *person = g_ptr_array_index(tree->people, i);
        if (person->group == group || g_strcmp0(person->group->parent, group->name) == 0) {
            share.share += demo_has_account(person, 0);
            share.usage += tree->used[i];
        }
    }
    return share;
}

/* `parent` is NULL for root. */
static GArray *children_of(const Tree *tree, const DemoGroup *parent)
{
    GArray *children = g_array_new(FALSE, FALSE, sizeof(DemoShare));
    for (guint i = 0; i < tree->people->len; i++) {
        const DemoPerson *person = g_ptr_array_index(tree->people, i);
        DemoShare share = {parent, person, .share = 1, .usage = tree->used[i]};
        if (parent && person->group == parent && demo_has_account(person, 0))
            g_array_append_val(children, share);
    }
    for (const DemoGroup *group = demo_groups; group < demo_groups + DEMO_GROUP_COUNT; group++) {
        if (g_strcmp0(group->parent, parent ? parent->name : NULL) != 0)
            continue;
        DemoShare share = account_share(tree, group);
        g_array_append_val(children, share);
    }
    return children;
}

static gint by_use_of_share(gconstpointer left, gconstpointer right)
{
    const DemoShare *a = left, *b = right;
    double difference = a->usage / a->share - b->usage / b->share;
    return COMPARE(difference, 0);
}

static void rank(Tree *tree, const DemoGroup *parent, int depth)
{
    g_autoptr(GArray) children = children_of(tree, parent);
    g_array_sort(children, by_use_of_share);
    double shares = 0, usage = 0;
    for (guint i = 0; i < children->len; i++) {
        shares += g_array_index(children, DemoShare, i).share;
        usage += g_array_index(children, DemoShare, i).usage;
    }
    for (guint i = 0; i < children->len; i++) {
        DemoShare child = g_array_index(children, DemoShare, i);
        child.depth = depth;
        child.share /= shares;
        child.usage /= MAX(usage, 1);
        if (child.person)
            child.factor = 1 - (double)tree->ranked++ / tree->members;
        g_array_append_val(tree->shares, child);
        if (!child.person)
            rank(tree, child.group, depth + 1);
    }
}

GArray *demo_fair_tree(const GPtrArray *people, const GPtrArray *jobs, gint64 now)
{
    g_autofree double *used = g_new0(double, people->len);
    Tree tree = {people, used, g_array_new(FALSE, FALSE, sizeof(DemoShare)), 0, 0};
    for (guint i = 0; i < jobs->len; i++)
        add_use(&tree, g_ptr_array_index(jobs, i), now);
    for (guint i = 0; i < people->len; i++)
        tree.members += demo_has_account(g_ptr_array_index(people, i), 0);
    rank(&tree, NULL, 1);
    return tree.shares;
}
