#include "core/check/job.h"

#include <string.h>

#include "core/check/counts.h"
#include "core/check/values.h"
#include "core/parse/host_list.h"

/* More than a cluster has. */
enum { MOST_HOSTS = 20000 };

static const char *const EXCLUSIVE[][2] = {
    {"mem", "mem-per-cpu"},
    {"mem", "mem-per-gpu"},
    {"mem-per-cpu", "mem-per-gpu"},
    {"ntasks-per-gpu", "gpus-per-task"},
    {"ntasks-per-gpu", "gpus-per-socket"},
    {"ntasks-per-gpu", "ntasks-per-node"},
    {"core-spec", "thread-spec"},
    {"bb", "bbf"},
};

void script_job_clear(ScriptJob *job)
{
    json_decref(job->gres);
    json_decref(job->hosts);
}

gint64 script_job_count(const ScriptJob *job, const char *option)
{
    const char *text = directive_value(job->directives, option);
    gint64 count;
    return text && value_count(text, &count) ? count : 0;
}

int script_job_line(const ScriptJob *job, const char *option, ...)
{
    int line = 0;
    va_list options;
    va_start(options, option);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses va_start after its first file */
    for (; option && !line; option = va_arg(options, const char *))
        line = directive_line(job->directives, option);
    va_end(options);
    return line;
}

static void check_exclusions(const Directives *directives, json_t *findings)
{
    for (size_t i = 0; i < G_N_ELEMENTS(EXCLUSIVE); i++) {
        int first = directive_line(directives, EXCLUSIVE[i][0]),
            second = directive_line(directives, EXCLUSIVE[i][1]);
        if (first && second)
            finding_add(findings, WEIGHT_REFUSAL, "exclusive_options", MAX(first, second),
                        finding_texts("option", EXCLUSIVE[i][0], "other", EXCLUSIVE[i][1], NULL));
    }
}

static void check_distribution(const Directives *directives, json_t *findings)
{
    const char *text = directive_value(directives, "distribution");
    if (text && value_matches("arbitrary.*", text) && !member(directives, "nodelist") &&
        !member(directives, "nodefile"))
        finding_add(findings, WEIGHT_REFUSAL, "needs_option", directive_line(directives, "distribution"),
                    finding_texts("option", "distribution", "other", "nodelist", NULL));
}

/* A list with a slash is a file's name. */
static void read_hosts(ScriptJob *job)
{
    const char *list = directive_value(job->directives, "nodelist");
    g_autoptr(GStringChunk) chunk = g_string_chunk_new(256);
    g_autofree char *commas = list && !strchr(list, '/') ? g_strdelimit(g_strdup(list), " ", ',') : NULL;
    g_autoptr(GPtrArray) names = host_list_expand(commas, MOST_HOSTS, chunk);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < names->len; i++)
        if (*(char *)names->pdata[i] && g_hash_table_add(seen, names->pdata[i]))
            json_array_append_new(job->hosts, json_text(names->pdata[i]));
    /* One that cannot be read is no node's name. */
    if (commas && *commas && !names->len)
        json_array_append_new(job->hosts, json_text(list));
}

/* -B gives all three, and the hints some. */
static void read_topology(ScriptJob *job, json_t *findings)
{
    static const char *const OPTIONS[] = {"sockets-per-node", "cores-per-socket", "threads-per-core"};
    gint64 *const counts[] = {&job->sockets, &job->cores, &job->threads};
    const char *all = directive_value(job->directives, "extra-node-info"),
               *hint = directive_value(job->directives, "hint");
    g_auto(GStrv) parts = g_strsplit(all ? all : "", ":", 3);
    for (size_t i = 0; i < G_N_ELEMENTS(OPTIONS); i++) {
        gint64 count = i < g_strv_length(parts) ? g_ascii_strtoll(parts[i], NULL, 10) : 0;
        *counts[i] = member(job->directives, OPTIONS[i]) ? script_job_count(job, OPTIONS[i])
                                                         : MIN(count, REQUEST_MOST_UNITS);
    }
    if (!hint || script_job_line(job, "ntasks-per-core", "threads-per-core", "extra-node-info", NULL))
        return;
    if (!value_matches("((compute|memory)_bound|(no)?multithread)(,(?1))*", hint))
        finding_add(findings, WEIGHT_REFUSAL, "bad_value", directive_line(job->directives, "hint"),
                    finding_texts("variant", "other", "option", "hint", "value", hint, "examples",
                                  "nomultithread, multithread, compute_bound, memory_bound", NULL));
    job->threads = g_ascii_strcasecmp(hint, "multithread") != 0;
}

static void read_nodes(const ScriptJob *job, int release, Counts *counts, json_t *findings)
{
    const char *text = directive_value(job->directives, "nodes");
    gint64 listed = (gint64)json_array_size(job->hosts);
    /* Of a list of sizes, the first will do. */
    if (text && !value_nodes(text, &counts->least_nodes, &counts->most_nodes))
        counts->most_nodes = counts->least_nodes;
    if (text && !counts->least_nodes && !counts->most_nodes && !member(job->directives, "bb"))
        finding_add(findings, WEIGHT_REFUSAL, "no_nodes", directive_line(job->directives, "nodes"), NULL);
    bool lists_more = counts->most_nodes && listed > counts->most_nodes;
    /* From 23.02 on, Slurm then chooses among them. */
    if (lists_more && release && release < 2302)
        finding_add(
            findings, WEIGHT_REFUSAL, "lists_more_nodes", directive_line(job->directives, "nodelist"),
            json_pack("{s:I, s:I}", "listed", (json_int_t)listed, "most", (json_int_t)counts->most_nodes));
    if (!lists_more)
        counts->least_nodes = MAX(counts->least_nodes, listed);
}

static void settle_tasks(ScriptJob *job, Counts *counts, json_t *findings)
{
    gint64 nodes = MAX(counts->least_nodes, 1);
    bool is_range = counts->most_nodes > counts->least_nodes;
    bool names_nodes = counts->least_nodes || member(job->directives, "extra-node-info");
    if (!counts->tasks && counts->tasks_per_node && !is_range)
        counts->tasks = counts_times(nodes, counts->tasks_per_node);
    if (!counts->tasks && names_nodes && !is_range && (job->sockets || job->cores || job->threads))
        counts->tasks = counts_times(counts_times(nodes, MAX(job->sockets, 1)),
                                     counts_times(MAX(job->cores, 1), MAX(job->threads, 1)));
    if (!counts->tasks)
        return;
    counts->most_nodes = MIN(counts->most_nodes, counts->tasks);
    if (counts->tasks >= counts->least_nodes)
        return;
    g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, counts->least_nodes);
    finding_add(findings, WEIGHT_WARNING, "fewer_tasks_than_nodes",
                script_job_line(job, "nodes", "nodelist", NULL),
                json_pack("{s:I, s:s}", "tasks", (json_int_t)counts->tasks, "nodes", number));
    counts->least_nodes = counts->most_nodes = counts->tasks;
    json_truncate(job->hosts, (size_t)counts->tasks);
}

static void set_size(ScriptJob *job, const Counts *counts, gint64 asked_tasks)
{
    JobRequest *request = &job->request;
    Layout *layout = &request->layout;
    gint64 nodes = MAX(counts->least_nodes, 1), each = MAX(counts->cpus_per_task, 1);
    bool overcommits = member(job->directives, "overcommit");
    request->tasks = overcommits     ? nodes
                     : counts->tasks ? MAX(counts->tasks, asked_tasks)
                                     : counts_times(nodes, MAX(counts->tasks_per_node, 1));
    request->tasks = MIN(request->tasks, REQUEST_MOST_UNITS / each);
    request->cpus = request->tasks * each;
    request->nodes = counts->least_nodes == counts->most_nodes ? counts->least_nodes : 0;
    layout->least_nodes = request->nodes ? 0 : counts->least_nodes;
    layout->most_nodes = request->nodes ? 0 : counts->most_nodes;
    layout->tasks_per_node = overcommits ? 0 : counts->tasks_per_node;
    layout->counts_tasks = member(job->directives, "ntasks");
    layout->cpus_per_node = script_job_count(job, "mincpus");
    const char *exclusive = directive_value(job->directives, "exclusive");
    layout->whole_nodes =
        exclusive && (!*exclusive || g_ascii_strcasecmp(exclusive, "exclusive") == 0) &&
        directive_line(job->directives, "oversubscribe") < directive_line(job->directives, "exclusive");
}

static void set_memory_and_time(ScriptJob *job)
{
    JobRequest *request = &job->request;
    const struct {
        const char *option;
        gint64 *mib;
    } sizes[] = {{"mem", &request->memory_mib},
                 {"mem-per-cpu", &request->layout.memory_per_cpu_mib},
                 {"mem-per-gpu", &request->layout.memory_per_gpu_mib}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        const char *text = directive_value(job->directives, sizes[i].option);
        request->layout.all_memory |= text && value_memory(text, sizes[i].mib) && !*sizes[i].mib && i == 0;
    }
    if (member(job->directives, "time"))
        value_time(directive_value(job->directives, "time"), &request->time_limit_s);
}

bool script_job_read(const Directives *directives, int release, ScriptJob *job, json_t *findings)
{
    *job = (ScriptJob){.directives = directives, .gres = json_array(), .hosts = json_array()};
    g_autoptr(json_t) own = json_array();
    Counts counts = {.tasks = script_job_count(job, "ntasks"),
                     .tasks_per_node = script_job_count(job, "ntasks-per-node"),
                     .cpus_per_task = script_job_count(job, "cpus-per-task")};
    check_exclusions(directives, own);
    check_distribution(directives, own);
    read_hosts(job);
    read_topology(job, own);
    read_nodes(job, release, &counts, own);
    settle_tasks(job, &counts, own);
    gint64 asked_tasks = counts.tasks;
    if (findings_weight(own) < WEIGHT_REFUSAL)
        counts_add_gpus(&counts, job, own);
    set_size(job, &counts, asked_tasks);
    set_memory_and_time(job);
    findings_merge(findings, own, WEIGHT_REFUSAL);
    return findings_weight(own) < WEIGHT_REFUSAL;
}
