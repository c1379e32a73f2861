#include "core/cluster/limits.h"

#include <string.h>

#include "core/base/calendar.h"

static const char *const SCOPES[] = {"job",     "node",  "job_minimum",   "job_minutes",          "user",
                                     "account", "group", "group_minutes", "group_running_minutes"};

/* What a partition limits itself. It bounds what a QOS or an association allows, unless a flag lifts it. */
static const struct {
    const char *column, *scope, *resource, *lifted_by;
} BOUNDS[] = {
    {"time_limit_s", "job", "time_s", "PartitionTimeLimit"},
    {"max_nodes", "job", "node", "PartitionMaxNodes"},
    {"min_nodes", "job_minimum", "node", "PartitionMinNodes"},
    {"max_cpus_per_node", "node", "cpu", NULL},
};

/* Slurm matches a limit's resource in any case: gres/gpu:a100 counts the GPUs of `Gres=gpu:A100`. */
static bool is_on(const json_t *limit, const char *resource)
{
    return g_ascii_strcasecmp(member_text(limit, "resource"), resource) == 0;
}

static json_t *find(const json_t *limits, const char *scope, const char *resource)
{
    size_t index;
    json_t *limit;
    json_array_foreach(limits, index, limit)
        if (strcmp(member_text(limit, "scope"), scope) == 0 && is_on(limit, resource))
            return limit;
    return NULL;
}

json_t *limit_new(const char *scope, const char *resource, gint64 value, const char *source, const char *name)
{
    return json_pack("{s:s, s:s, s:I, s:s, s:s}", "scope", scope, "resource", resource, "value",
                     (json_int_t)value, "source", source, "source_name", name);
}

static bool is_tres(const char *resource)
{
    return strcmp(resource, "time_s") != 0 && !g_str_has_suffix(resource, "jobs");
}

/* A QOS with the flag Relative gives percentages. One of a total that is not known is left out. */
static gint64 in_qos(const Setup *setup, const char *qos, const char *resource, gint64 value)
{
    if (!is_tres(resource) || !member_lists(member(setup->qos, qos), "flags", "Relative"))
        return value;
    g_autofree char *lower = g_ascii_strdown(resource, -1);
    gint64 total = member_int(member(member(setup->row, "relative_to"), qos), lower, -1);
    return total < 0 ? NO_LIMIT : total * MIN(value, 100) / 100;
}

/* A QOS's LimitFactor multiplies an association's GrpTRES and MaxTRES. */
static gint64 in_association(const char *scope, const char *resource, gint64 value, double factor)
{
    if (factor <= 0 || !is_tres(resource) || (strcmp(scope, "group") != 0 && strcmp(scope, "job") != 0))
        return value;
    return (double)value * factor < (double)NO_LIMIT ? (gint64)((double)value * factor) : NO_LIMIT;
}

/* Whoever defines a limit first decides it. But a user is also in each account above, with its own total. */
static void add_defined(json_t *limits, const char *scope, const char *resource, gint64 value,
                        const char *source, const char *name)
{
    const json_t *earlier = find(limits, scope, resource);
    if (value != NO_LIMIT &&
        (!earlier || (g_str_has_prefix(scope, "group") && !member_is(earlier, "source", "qos"))))
        json_array_append_new(limits, limit_new(scope, resource, value, source, name));
}

static void add_accounting(json_t *limits, const char *scope, const Terms *terms)
{
    bool own_first = terms_have_flag(terms, "OverPartQOS");
    const char *of_partition = member_text(terms->partition, "qos"), *resource;
    const char *names[] = {own_first ? terms->qos : of_partition, own_first ? of_partition : terms->qos};
    json_t *value, *factor = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const json_t *qos = member(terms->setup->qos, names[i]);
        factor = factor ? factor : member(qos, "limit_factor");
        json_object_foreach(member(member(qos, "limits"), scope), resource, value)
            add_defined(limits, scope, resource,
                        in_qos(terms->setup, names[i], resource, json_integer_value(value)), "qos", names[i]);
    }
    const json_t *association = terms->association;
    for (int depth = 0; association && depth < DEEPEST_ACCOUNT; depth++) {
        json_object_foreach(member(member(association, "limits"), scope), resource, value)
            add_defined(limits, scope, resource,
                        in_association(scope, resource, json_integer_value(value), json_number_value(factor)),
                        member(association, "login") ? "user" : "account",
                        member_text(association, "account"));
        association = setup_above(terms->setup, association);
    }
}

static void add_bounds(json_t *limits, const char *scope, const Terms *terms)
{
    for (size_t i = 0; i < G_N_ELEMENTS(BOUNDS); i++) {
        gint64 bound = member_int(terms->partition, BOUNDS[i].column, NO_LIMIT);
        if (bound == NO_LIMIT || strcmp(BOUNDS[i].scope, scope) != 0 ||
            terms_have_flag(terms, BOUNDS[i].lifted_by))
            continue;
        g_autoptr(json_t) limit =
            limit_new(scope, BOUNDS[i].resource, bound, "partition", member_text(terms->partition, "name"));
        json_t *earlier = find(limits, scope, BOUNDS[i].resource);
        gint64 allowed = member_int(earlier, "value", bound);
        if (!earlier)
            json_array_append(limits, limit);
        else if (strcmp(scope, "job_minimum") == 0 ? bound > allowed : bound < allowed)
            json_object_update(earlier, limit);
    }
}

json_t *limits_of(const Terms *terms)
{
    json_t *limits = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(SCOPES); i++) {
        if (setup_enforces(terms->setup, "limits"))
            add_accounting(limits, SCOPES[i], terms);
        add_bounds(limits, SCOPES[i], terms);
    }
    return limits;
}

json_t *limits_of_accounting(const Terms *terms)
{
    json_t *limits = json_array();
    for (size_t i = 0; setup_enforces(terms->setup, "limits") && i < G_N_ELEMENTS(SCOPES); i++)
        add_accounting(limits, SCOPES[i], terms);
    return limits;
}

json_t *limits_of_partition(const Terms *terms)
{
    json_t *limits = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(SCOPES); i++)
        add_bounds(limits, SCOPES[i], terms);
    return limits;
}

gint64 limits_value(const json_t *limits, const char *scope, const char *resource)
{
    return member_int(find(limits, scope, resource), "value", NO_LIMIT);
}

gint64 limits_most_at_once(const json_t *limits, const char *resource)
{
    static const char *const scopes[] = {"job", "user", "account", "group", NULL};
    gint64 most = NO_LIMIT;
    size_t index;
    const json_t *limit;
    json_array_foreach(limits, index, limit)
        if (g_strv_contains(scopes, member_text(limit, "scope")) && is_on(limit, resource))
            most = MIN(most, member_int(limit, "value", NO_LIMIT));
    return most;
}

/* Slurm gives a job as many CPUs as its memory needs, though the queue shows those that it asked for. */
static gint64 cpus_for_memory(const Terms *terms, const json_t *job)
{
    gint64 per_cpu = member_int(terms_memory_source(terms, "max"), "max_mem_per_cpu", 0);
    gint64 memory = member_int(job, "memory_mib", 0);
    return per_cpu > 0 && memory > 0 ? (memory - 1) / per_cpu + 1 : -1;
}

gint64 limit_asked(const Terms *terms, const json_t *limit, const json_t *job)
{
    const char *resource = member_text(limit, "resource");
    gint64 seconds = member_int(job, "time_limit_s", -1);
    if (strcmp(resource, "time_s") == 0)
        return seconds;
    if (g_str_has_suffix(resource, "jobs"))
        return 1;
    gint64 amount = g_str_has_prefix(resource, "gres/") ? 0 : -1;
    const char *name;
    json_t *count;
    json_object_foreach(member(job, "resources"), name, count)
        if (is_on(limit, name) && json_is_integer(count))
            amount = MAX(amount, json_integer_value(count));
    if (strcmp(resource, "cpu") == 0)
        amount = MAX(amount, cpus_for_memory(terms, job));
    gint64 nodes = MAX(1, member_int(job, "nodes", 1)), product;
    if (amount > 0 && member_is(limit, "scope", "node"))
        return (amount - 1) / nodes + 1;
    if (amount > 0 && strstr(member_text(limit, "scope"), "minutes"))
        return seconds < 0 || __builtin_mul_overflow(amount, seconds / MINUTE_S, &product) ? -1 : product;
    return amount;
}

bool limit_fails_alone(const json_t *limit, gint64 asked)
{
    gint64 value = member_int(limit, "value", 0);
    return asked >= 0 && !member_is(limit, "scope", "group_minutes") &&
           (member_is(limit, "scope", "job_minimum") ? asked < value : asked > value);
}

bool limits_allow_no_job(const json_t *limits)
{
    static const char *const needs[] = {"jobs", "submitted_jobs", "cpu", "node"};
    bool none = limits_value(limits, "group_minutes", "cpu") == 0 ||
                limits_value(limits, "group_minutes", "billing") == 0;
    for (size_t i = 0; i < G_N_ELEMENTS(needs); i++)
        none |= limits_most_at_once(limits, needs[i]) == 0;
    return none;
}

json_t *limits_failed(const Terms *terms, const json_t *limits, const json_t *job)
{
    json_t *failed = json_array(), *limit;
    size_t index;
    json_array_foreach(limits, index, limit)
        if (limit_fails_alone(limit, limit_asked(terms, limit, job)))
            json_array_append(failed, limit);
    return failed;
}
