#include "core/cluster/request.h"

#include <math.h>
#include <string.h>

#include "core/parse/quantity.h"

const char *const REQUEST_OPTIONS[] = {"cpus", "time",      "tasks",   "nodes", "mem",
                                       "gpus", "partition", "account", "qos",   NULL};

static const char *option(GHashTable *options, const char *name)
{
    const char *text = g_hash_table_lookup(options, name);
    return text && *text ? text : NULL;
}

static bool read_count(const char *name, const char *text, gint64 *count, GError **error)
{
    return !text || g_ascii_string_to_signed(text, 10, 1, REQUEST_MOST_UNITS, count, NULL) ||
           fail(error, ERROR_USAGE, "%s: \"%s\" is not a whole number from 1 to %d", name, text,
                REQUEST_MOST_UNITS);
}

static bool read_time(const char *text, gint64 *seconds, GError **error)
{
    return quantity_parse_time_limit(text, seconds) ||
           fail(error, ERROR_USAGE,
                "time: \"%s\" is no time limit; spell it as for sbatch: 90 (minutes), 12:00:00 or 2-0 (days)",
                text);
}

static bool read_memory(const char *text, gint64 *mib, GError **error)
{
    if (!text)
        return true;
    double bytes = 0;
    const char *end = quantity_read(text, MIB, &bytes);
    bool has_unit = end && !g_ascii_isdigit(end[-1]);
    bool is_size =
        end && (!*end || (has_unit && (!g_ascii_strcasecmp(end, "B") || !g_ascii_strcasecmp(end, "iB"))));
    if (is_size && bytes == 0)
        return fail(error, ERROR_USAGE, "mem: for all of a node's memory, give its size in place of 0");
    if (!is_size || bytes / MIB > REQUEST_MOST_UNITS)
        return fail(error, ERROR_USAGE,
                    "mem: \"%s\" is no size of a node's memory; use one such as 500M or 4G", text);
    *mib = (gint64)ceil(bytes / MIB);
    return true;
}

/* Slurm's accounting has types in lower case. */
static bool read_gpus(const char *text, JobRequest *request, GError **error)
{
    if (!text)
        return true;
    const char *type = g_str_has_prefix(text, "gpu:") ? text + strlen("gpu:") : text,
               *colon = strchr(type, ':');
    size_t length = colon ? (size_t)(colon - type) : 0;
    if (length >= sizeof request->gpu_type || (colon && !length) ||
        !g_ascii_string_to_signed(colon ? colon + 1 : type, 10, 0, REQUEST_MOST_UNITS, &request->gpus, NULL))
        return fail(error, ERROR_USAGE, "gpus: \"%s\" is no count of GPUs; use one such as 2 or a100:2",
                    text);
    for (size_t i = 0; request->gpus && i < length; i++)
        request->gpu_type[i] = g_ascii_tolower(type[i]);
    return true;
}

bool job_request_check(const JobRequest *request, GError **error)
{
    if (request->tasks && request->cpus % request->tasks != 0)
        return fail(error, ERROR_USAGE, "tasks: each has as many CPUs as the next, so they must divide cpus");
    if (request->nodes > (request->tasks ? request->tasks : request->cpus))
        return fail(error, ERROR_USAGE, "nodes: each needs at least one %s; ask for fewer nodes",
                    request->tasks ? "task" : "CPU");
    return !request->gpus || request->gpus >= request->nodes ||
           fail(error, ERROR_USAGE, "gpus: this counts the whole job's, and each node needs at least one");
}

bool job_request_read(GHashTable *options, JobRequest *request, GError **error)
{
    *request = (JobRequest){.partition = option(options, "partition"),
                            .account = option(options, "account"),
                            .qos = option(options, "qos")};
    if (!option(options, "cpus"))
        return fail(error, ERROR_USAGE, "cpus: say how many the job needs, such as 4");
    if (!option(options, "time"))
        return fail(error, ERROR_USAGE, "time: give the job's time limit, such as 12:00:00");
    return read_count("cpus", option(options, "cpus"), &request->cpus, error) &&
           read_count("tasks", option(options, "tasks"), &request->tasks, error) &&
           read_count("nodes", option(options, "nodes"), &request->nodes, error) &&
           read_time(option(options, "time"), &request->time_limit_s, error) &&
           read_memory(option(options, "mem"), &request->memory_mib, error) &&
           read_gpus(option(options, "gpus"), request, error) && job_request_check(request, error);
}

static json_t *if_given(gint64 amount)
{
    return amount ? json_integer(amount) : json_null();
}

json_t *job_request_describe(const JobRequest *request)
{
    return json_pack("{s:I, s:o, s:o, s:I, s:o, s:I, s:o, s:o, s:o, s:o}", "cpus", (json_int_t)request->cpus,
                     "tasks", if_given(request->tasks), "nodes", if_given(request->nodes), "time_limit_s",
                     (json_int_t)request->time_limit_s, "memory_per_node_mib", if_given(request->memory_mib),
                     "gpus", (json_int_t)request->gpus, "gpu_type", json_text(job_request_gpu_type(request)),
                     "partition", json_text(request->partition), "account", json_text(request->account),
                     "qos", json_text(request->qos));
}
