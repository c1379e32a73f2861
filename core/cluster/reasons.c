#include "core/cluster/reasons.h"

#include <glib.h>
#include <string.h>

#define WAITS(name)                                                                                          \
    {                                                                                                        \
        .cause = (name), .in_line = true                                                                     \
    }
#define PAUSED(name)                                                                                         \
    {                                                                                                        \
        .cause = (name)                                                                                      \
    }
#define NEVER(name)                                                                                          \
    {                                                                                                        \
        .cause = (name), .never_starts = true                                                                \
    }

/* The first pattern that matches the reason, in lower case, holds. See squeue(1). */
static const struct {
    const char *pattern;
    Reason reason;
} REASONS[] = {
    {"none", WAITS("scheduling")},
    {"", WAITS("scheduling")},
    {"scheddefer", WAITS("scheduling")},
    {"cleaning", WAITS("scheduling")},
    {"prolog", WAITS("scheduling")},
    {"priority", WAITS("priority")},
    {"resources", WAITS("resources")},
    /* Slurm says this of nodes that are merely busy, too. */
    {"nodes required for job are down*", WAITS("resources")},
    {"dependency", PAUSED("dependency")},
    {"dependencyneversatisfied", NEVER("dependency_failed")},
    {"jobhelduser", PAUSED("held_by_user")},
    {"jobheldadmin", PAUSED("held_by_admin")},
    {"job requeued in * state", PAUSED("held_by_user")},
    {"*requeued held", PAUSED("launch_failed")},
    {"jobholdmaxrequeue", PAUSED("launch_failed")},
    {"joblaunchfailure", PAUSED("launch_failed")},
    {"begintime", PAUSED("begin_time")},
    {"jobarraytasklimit", WAITS("array_throttle")},
    {"*reserved for maintenance*", WAITS("maintenance")},
    {"reqnodenotavail*", WAITS("nodes_unavailable")},
    {"nodedown", WAITS("nodes_unavailable")},
    {"power*", WAITS("nodes_unavailable")},
    {"reservation", PAUSED("reservation")},
    {"reservation*deleted*", NEVER("impossible")},
    {"reservation*invalid", NEVER("impossible")},
    {"partitiondown", WAITS("partition_down")},
    {"partitioninactive", WAITS("partition_down")},
    {"licenses", WAITS("licenses")},
    {"badconstraints", NEVER("impossible")},
    {"partitionconfig", NEVER("impossible")},
    {"invalidaccount", NEVER("not_allowed")},
    {"invalidqos", NEVER("not_allowed")},
    {"*notallowed", NEVER("not_allowed")},
    {"*not*permitted to use this partition*", NEVER("not_allowed")},
    {"maxmemperlimit", NEVER("limit_exceeded")},
    {"partitiontimelimit", {"limit_exceeded", true, false, "job", "time_s", "partition"}},
    /* Also given while the nodes that the job needs are down. */
    {"partitionnodelimit", {"nodes_unavailable", false, true, "job", "node", "partition"}},
    {"qosusagethreshold", WAITS("budget")},
    {"qos*", {.owner = "qos"}},
    {"max*peraccount", {.owner = "qos"}},
    {"max*peruser", {.owner = "qos"}},
    {"assoc*", {.owner = "association"}},
};

/* A limit's name, such as QOSMaxGRESPerUser, is put together from its owner, its resource and its scope. */
static const struct {
    const char *pattern, *scope;
    Reason reason;
} SCOPES[] = {
    {"*runminsper*", NULL, WAITS("limit_in_use")},
    {"*grp*runminutes*", "group_running_minutes", WAITS("limit_in_use")},
    {"*grp*minutes*", "group_minutes", PAUSED("budget")},
    {"*grpwall*", "group_minutes", PAUSED("budget")},
    {"*grp*", "group", WAITS("limit_in_use")},
    {"*minutesperjob*", "job_minutes", NEVER("limit_exceeded")},
    {"qosmin*", "job_minimum", NEVER("below_minimum")},
    {"*perjob*", "job", NEVER("limit_exceeded")},
    {"*pernode*", "node", NEVER("limit_exceeded")},
    {"*peraccount*", "account", WAITS("limit_in_use")},
    {"*peruser*", "user", WAITS("limit_in_use")},
    {"assocmax*", "user", WAITS("limit_in_use")},
    {"*", NULL, WAITS("limit_in_use")},
};

static const struct {
    const char *pattern, *resource;
} RESOURCES[] = {
    {"*submit*", "submitted_jobs"},
    {"*jobs*", "jobs"},
    {"*wall*", "time_s"},
    {"*cpu*", "cpu"},
    {"*gres*", "gres/"},
    {"*billing*", "billing"},
    {"*energy*", "energy"},
    {"*license*", "license/"},
    {"*maxmem*", "mem"},
    {"*grpmem*", "mem"},
    {"*minmem*", "mem"},
    {"*bb*", "bb/"},
    {"*unknown*", ""},
    {"*node*", "node"},
    {"*", NULL},
};

static Reason explain_limit(const char *name, const char *owner)
{
    size_t scope = 0, resource = 0;
    while (!g_pattern_match_simple(SCOPES[scope].pattern, name))
        scope++;
    while (!g_pattern_match_simple(RESOURCES[resource].pattern, name))
        resource++;
    Reason reason = SCOPES[scope].reason;
    reason.resource = RESOURCES[resource].resource;
    reason.scope = reason.resource ? SCOPES[scope].scope : NULL;
    reason.owner = owner;
    return reason;
}

Reason reason_explain(const char *text)
{
    /* scontrol and some releases of squeue write a description with underscores. */
    g_autofree char *name = g_strdelimit(g_ascii_strdown(text ? text : "", -1), "_", ' ');
    for (size_t i = 0; i < G_N_ELEMENTS(REASONS); i++)
        if (g_pattern_match_simple(REASONS[i].pattern, name))
            return REASONS[i].reason.cause ? REASONS[i].reason : explain_limit(name, REASONS[i].reason.owner);
    return (Reason)WAITS("other");
}

bool reason_is_of_partition(const Reason *reason)
{
    return reason->never_starts && strcmp(reason->cause, "dependency_failed") != 0;
}

bool reason_competes(const Reason *reason)
{
    return reason->in_line && strcmp(reason->cause, "array_throttle") != 0;
}

bool reason_awaits_turn(const Reason *reason)
{
    static const char *const OBSTACLES[] = {"nodes_unavailable", "partition_down", "licenses", "budget",
                                            NULL};
    return reason_competes(reason) && !g_strv_contains(OBSTACLES, reason->cause);
}
