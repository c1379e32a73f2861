#include "core/cluster/placement.h"

#include <string.h>

#include "core/cluster/hardware.h"

/* A request on some terms, with the defaults filled in and the CPUs that its memory takes. */
typedef struct {
    const Terms *terms;
    const json_t *kinds;
    JobRequest request;
    gint64 least_nodes, most_nodes;
    gint64 cpus_per_task, cpus_per_node; /* that each needs */
    bool memory_adds_cpus;
} Trial;

/* What some nodes can give the job. */
typedef struct {
    gint64 nodes, cpus, gpus;
    gint64 whole_cpus, whole_gpus;
    bool is_required;
} Supply;

static gint64 divided_up(gint64 amount, gint64 parts)
{
    return (amount + parts - 1) / parts;
}

/* Cut, so that the product with a third count cannot overflow. */
static gint64 times(gint64 a, gint64 b)
{
    enum { MOST = G_MAXINT32 };
    return MIN(MIN(a, MOST) * MIN(b, MOST), MOST);
}

static gint64 memory_setting(const Terms *terms, const char *kind, const char *name)
{
    return member_int(terms_memory_source(terms, kind), name, 0);
}

static gint64 gpu_setting(const Terms *terms, const char *name)
{
    return member_int(terms->partition, name, member_int(terms->setup->config, name, 0));
}

static JobRequest with_default_memory(const Terms *terms, const json_t *kinds, JobRequest request)
{
    Layout *layout = &request.layout;
    if (layout->all_memory)
        request.memory_mib = member_int(json_array_get(kinds, 0), "memory_mib", 0);
    if (request.memory_mib || layout->memory_per_cpu_mib || layout->memory_per_gpu_mib)
        return request;
    layout->memory_per_gpu_mib = request.gpus ? gpu_setting(terms, "default_mem_per_gpu") : 0;
    if (!layout->memory_per_gpu_mib) {
        request.memory_mib = memory_setting(terms, "default", "default_mem_per_node");
        layout->memory_per_cpu_mib = memory_setting(terms, "default", "default_mem_per_cpu");
    }
    return request;
}

gint64 placement_memory(const Terms *terms, const json_t *kinds, const JobRequest *request, gint64 nodes,
                        gint64 cpus, gint64 gpus)
{
    JobRequest full = with_default_memory(terms, kinds, *request);
    return full.memory_mib
               ? times(nodes, full.memory_mib)
               : times(cpus, full.layout.memory_per_cpu_mib) + times(gpus, full.layout.memory_per_gpu_mib);
}

/* Under MaxMemPerCPU, Slurm gives a task or a node more CPUs in place of more memory for each. */
static void add_cpus_for_memory(Trial *trial)
{
    JobRequest *request = &trial->request;
    Layout *layout = &request->layout;
    gint64 most = memory_setting(trial->terms, "max", "max_mem_per_cpu");
    gint64 ratio = most ? divided_up(layout->memory_per_cpu_mib, most) : 0;
    gint64 on_each = most ? divided_up(request->memory_mib, most) : 0;
    if (ratio > 1) {
        layout->memory_per_cpu_mib = divided_up(layout->memory_per_cpu_mib, ratio);
        request->cpus = times(request->cpus, ratio);
        trial->cpus_per_task = times(trial->cpus_per_task, ratio);
        trial->cpus_per_node = MAX(trial->cpus_per_node, trial->cpus_per_task);
    }
    trial->memory_adds_cpus = ratio > 1 || on_each > trial->cpus_per_node;
    if (on_each > trial->cpus_per_node) {
        trial->cpus_per_node = on_each;
        if (layout->tasks_per_node) {
            trial->cpus_per_task = divided_up(on_each, layout->tasks_per_node);
            trial->cpus_per_node = times(trial->cpus_per_task, layout->tasks_per_node);
        }
    }
}

static Trial trial_of(const Terms *terms, const json_t *kinds, const JobRequest *request)
{
    Trial trial = {terms, kinds, with_default_memory(terms, kinds, *request),
                   .cpus_per_task = request->tasks ? request->cpus / request->tasks : 1};
    Layout *layout = &trial.request.layout;
    gint64 tasks = request->cpus / trial.cpus_per_task;
    /* Slurm raises a job that names no number of nodes to the partition's minimum. */
    trial.least_nodes = request->nodes
                            ? request->nodes
                            : MAX(layout->least_nodes, member_int(terms->partition, "min_nodes", 1));
    trial.most_nodes = request->nodes ? request->nodes : layout->most_nodes ? layout->most_nodes : tasks;
    if (request->gpus && !layout->gpus_per_node)
        trial.most_nodes = MIN(trial.most_nodes, request->gpus);
    trial.cpus_per_node =
        MAX(layout->cpus_per_node, times(trial.cpus_per_task, MAX(layout->tasks_per_node, 1)));
    if (request->gpus && !layout->cpus_per_gpu && trial.cpus_per_task == 1)
        layout->cpus_per_gpu = gpu_setting(terms, "default_cpus_per_gpu");
    layout->whole_nodes |= member_is_true(terms->partition, "whole_nodes") ||
                           member_is(terms->setup->config, "select_type", "linear");
    add_cpus_for_memory(&trial);
    return trial;
}

static bool counts_memory(const Trial *trial)
{
    return !member_is_true(trial->terms->setup->config, "ignores_memory");
}

/* One node of a kind. It has no CPUs for a job whose memory or GPUs it lacks. */
static Supply supply_of_node(const Trial *trial, const json_t *kind)
{
    const JobRequest *request = &trial->request;
    const Layout *layout = &request->layout;
    gint64 memory = member_int(kind, "memory_mib", 0), whole = member_int(kind, "cpus", 0);
    gint64 cpus = MIN(whole, member_int(trial->terms->partition, "max_cpus_per_node", whole));
    gint64 gpus = hardware_gpus(kind, job_request_gpu_type(request));
    if (layout->memory_per_cpu_mib && memory && counts_memory(trial))
        cpus = MIN(cpus, memory / layout->memory_per_cpu_mib);
    if (layout->memory_per_gpu_mib && memory && counts_memory(trial))
        gpus = MIN(gpus, memory / layout->memory_per_gpu_mib);
    if (layout->cpus_per_gpu)
        gpus = MIN(gpus, cpus / layout->cpus_per_gpu);
    gint64 tasks = cpus / trial->cpus_per_task;
    if (cpus < trial->cpus_per_node || (memory && request->memory_mib > memory) ||
        (request->gpus && gpus < MAX(layout->gpus_per_node, 1)))
        tasks = 0;
    if (layout->tasks_per_node)
        tasks = MIN(tasks, layout->tasks_per_node);
    tasks = MIN(tasks, member_int(kind, "most_tasks", tasks));
    if (layout->gpus_per_task)
        tasks = MIN(tasks, gpus / layout->gpus_per_task);
    return (Supply){1,
                    tasks * trial->cpus_per_task,
                    MIN(gpus, layout->gpus_per_node ? layout->gpus_per_node : request->gpus),
                    whole,
                    hardware_gpus(kind, NULL),
                    member_is_true(kind, "is_required")};
}

static int compare_supplies(const void *a, const void *b)
{
    const Supply *first = a, *second = b;
    if (first->is_required != second->is_required)
        return first->is_required ? -1 : 1;
    if (first->gpus != second->gpus)
        return first->gpus > second->gpus ? -1 : 1;
    return (first->cpus < second->cpus) - (first->cpus > second->cpus);
}

/* The fewest nodes that cover the job or, if none do, the most that it can use. Of a range, it takes all. */
static Supply gather(const Trial *trial, const char *counted)
{
    const JobRequest *request = &trial->request;
    g_autoptr(GArray) kinds = g_array_new(FALSE, FALSE, sizeof(Supply));
    size_t index;
    const json_t *kind;
    json_array_foreach(trial->kinds, index, kind) {
        Supply one = supply_of_node(trial, kind);
        one.nodes = member_int(kind, counted, 0);
        if (one.is_required && !(one.cpus && one.nodes))
            return (Supply){0};
        if (one.cpus)
            g_array_append_val(kinds, one);
    }
    g_array_sort(kinds, compare_supplies);
    gint64 nodes = MAX(trial->least_nodes, request->layout.most_nodes);
    gint64 most = MAX(trial->most_nodes, trial->least_nodes);
    Supply sum = {0};
    for (guint i = 0; i < kinds->len; i++) {
        const Supply *one = &g_array_index(kinds, Supply, i);
        gint64 wanted = MAX(nodes - sum.nodes, divided_up(request->cpus - sum.cpus, one->cpus));
        if (request->gpus)
            wanted = MAX(wanted, divided_up(request->gpus - sum.gpus, one->gpus));
        gint64 taken = CLAMP(wanted, 0, MIN(one->nodes, most - sum.nodes));
        sum = (Supply){sum.nodes + taken,
                       sum.cpus + taken * one->cpus,
                       sum.gpus + taken * one->gpus,
                       sum.whole_cpus + taken * one->whole_cpus,
                       sum.whole_gpus + taken * one->whole_gpus,
                       false};
    }
    return sum;
}

static gint64 most_gpus(const Trial *trial)
{
    gint64 most = 0;
    for (size_t i = 0; i < json_array_size(trial->kinds); i++)
        most =
            MAX(most, hardware_gpus(json_array_get(trial->kinds, i), job_request_gpu_type(&trial->request)));
    return most;
}

static json_t *shortfall_of(const Trial *trial, const Supply *supply)
{
    const JobRequest *request = &trial->request;
    const Layout *layout = &request->layout;
    gint64 nodes = request->nodes ? request->nodes : layout->least_nodes;
    if (supply->nodes >= nodes && supply->cpus >= request->cpus && supply->gpus >= request->gpus)
        return NULL;
    gint64 memory = members_most(trial->kinds, "memory_mib"), cpus = members_most(trial->kinds, "cpus");
    bool is_one = trial->most_nodes == 1;
    gint64 gpus_each =
        is_one ? request->gpus : MAX(MAX(layout->gpus_per_node, layout->gpus_per_task), !!request->gpus);
    gint64 cpus_each = MAX(trial->cpus_per_node, times(gpus_each, layout->cpus_per_gpu));
    const char *scope = request->nodes == 1 ? "node" : "job";
    const struct {
        const char *scope, *resource;
        gint64 most, asked;
    } shortfalls[] = {
        {"node", "mem", memory ? memory : NO_LIMIT, request->memory_mib},
        {"node", "cpu", cpus, cpus_each},
        {"node", "gres/gpu", most_gpus(trial), MAX(layout->gpus_per_node, layout->gpus_per_task)},
        {"node", "mem", memory ? memory : NO_LIMIT,
         times(cpus_each, layout->memory_per_cpu_mib) + times(gpus_each, layout->memory_per_gpu_mib)},
        {"job", "node", supply->nodes ? supply->nodes : NO_LIMIT, nodes},
        {scope, "gres/gpu", supply->gpus, request->gpus},
        {scope, "cpu", supply->cpus, request->cpus},
    };
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(shortfalls) && shortfalls[i].asked <= shortfalls[i].most)
        i++;
    json_t *limit = limit_new(shortfalls[i].scope, shortfalls[i].resource, shortfalls[i].most, "nodes",
                              member_text(trial->terms->partition, "name"));
    json_object_set_new(limit, "asked", json_integer(shortfalls[i].asked));
    return limit;
}

/* Slurm hands out whole tasks, so what a node needs beyond them is lost. */
static gint64 cpus_given(const Trial *trial, gint64 nodes, gint64 gpus)
{
    const Layout *layout = &trial->request.layout;
    gint64 cpus = MAX(trial->request.cpus, times(nodes, trial->cpus_per_node));
    /* Beside GPUs it hands out only the tasks that it was told of, where it knows how many a node gets. */
    if (gpus && layout->counts_tasks && !layout->tasks_per_node &&
        (trial->most_nodes == 1 || layout->gpus_per_task))
        cpus = trial->request.cpus;
    return MAX(cpus - cpus % trial->cpus_per_task, times(gpus, layout->cpus_per_gpu));
}

Placement placement_find(const Terms *terms, const json_t *kinds, const char *counted,
                         const JobRequest *request)
{
    const Trial trial = trial_of(terms, kinds, request);
    const Layout *layout = &trial.request.layout;
    Supply supply = gather(&trial, counted);
    Placement place = {.nodes = MAX(supply.nodes, trial.least_nodes),
                       .shortfall = shortfall_of(&trial, &supply)};
    place.gpus = MAX(request->gpus, times(place.nodes, layout->gpus_per_node));
    place.cpus = cpus_given(&trial, place.nodes, place.gpus);
    place.memory_adds_cpus = trial.memory_adds_cpus && place.cpus > MAX(request->cpus, place.nodes);
    if (layout->whole_nodes) {
        place.cpus = MAX(place.cpus, supply.whole_cpus);
        place.gpus = MAX(place.gpus, supply.whole_gpus);
    }
    place.memory_mib = placement_memory(terms, kinds, &trial.request, place.nodes, place.cpus, place.gpus);
    return place;
}
