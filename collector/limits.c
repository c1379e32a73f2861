#include "collector/limits.h"

#include <string.h>

#include "collector/values.h"
#include "core/base/calendar.h"
#include "core/cluster/snapshot.h"

/* A field without a resource is a list of TRES. Slurm keeps times in minutes. */
typedef struct {
    size_t offset;
    const char *scope, *resource;
} Limit;

#define QOS(field) offsetof(slurmdb_qos_rec_t, field)
static const Limit QOS_LIMITS[] = {
    {QOS(max_tres_pj), "job", NULL},
    {QOS(max_wall_pj), "job", "time_s"},
    {QOS(max_tres_pn), "node", NULL},
    {QOS(min_tres_pj), "job_minimum", NULL},
    {QOS(max_tres_mins_pj), "job_minutes", NULL},
    {QOS(max_tres_pu), "user", NULL},
    {QOS(max_jobs_pu), "user", "jobs"},
    {QOS(max_submit_jobs_pu), "user", "submitted_jobs"},
    {QOS(max_tres_pa), "account", NULL},
    {QOS(max_jobs_pa), "account", "jobs"},
    {QOS(max_submit_jobs_pa), "account", "submitted_jobs"},
    {QOS(grp_tres), "group", NULL},
    {QOS(grp_jobs), "group", "jobs"},
    {QOS(grp_submit_jobs), "group", "submitted_jobs"},
    {QOS(grp_tres_mins), "group_minutes", NULL},
    {QOS(grp_wall), "group_minutes", "time_s"},
    {QOS(grp_tres_run_mins), "group_running_minutes", NULL},
    {0},
};

#define ASSOCIATION(field) offsetof(slurmdb_assoc_rec_t, field)
static const Limit ASSOCIATION_LIMITS[] = {
    {ASSOCIATION(max_tres_pj), "job", NULL},
    {ASSOCIATION(max_wall_pj), "job", "time_s"},
    {ASSOCIATION(max_tres_pn), "node", NULL},
    {ASSOCIATION(max_tres_mins_pj), "job_minutes", NULL},
    {ASSOCIATION(max_jobs), "user", "jobs"},
    {ASSOCIATION(max_submit_jobs), "user", "submitted_jobs"},
    {ASSOCIATION(grp_tres), "group", NULL},
    {ASSOCIATION(grp_jobs), "group", "jobs"},
    {ASSOCIATION(grp_submit_jobs), "group", "submitted_jobs"},
    {ASSOCIATION(grp_tres_mins), "group_minutes", NULL},
    {ASSOCIATION(grp_wall), "group_minutes", "time_s"},
    {ASSOCIATION(grp_tres_run_mins), "group_running_minutes", NULL},
    {0},
};

static void add_list(const Session *session, json_t *limits, const char *scope, const char *list)
{
    const char *resource;
    for (gint64 count; value_next_tres(session, &list, &resource, &count);)
        snapshot_set_limit(limits, scope, resource, count);
}

static void add_number(json_t *limits, const Limit *limit, uint32_t value)
{
    if (is_set(value))
        snapshot_set_limit(limits, limit->scope, limit->resource,
                           value * (strcmp(limit->resource, "time_s") == 0 ? MINUTE_S : 1));
}

static json_t *read_limits(const Session *session, const Limit *limit, const void *record)
{
    json_t *limits = json_object();
    for (; limit->scope; limit++) {
        const void *field = (const char *)record + limit->offset;
        if (limit->resource)
            add_number(limits, limit, *(const uint32_t *)field);
        else
            add_list(session, limits, limit->scope, *(const char *const *)field);
    }
    return limits;
}

json_t *limits_of_qos(const Session *session, const slurmdb_qos_rec_t *qos)
{
    return read_limits(session, QOS_LIMITS, qos);
}

json_t *limits_of_association(const Session *session, const slurmdb_assoc_rec_t *association)
{
    return read_limits(session, ASSOCIATION_LIMITS, association);
}
