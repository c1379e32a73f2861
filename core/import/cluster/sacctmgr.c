#include <string.h>

#include "core/base/text.h"
#include "core/import/cluster/readers.h"
#include "core/import/cluster/resources.h"
#include "core/store/labels.h"

#define START "TimeStart|Start"
#define END "TimeEnd|End"

/* A column without a resource holds a list of them. Those with one of a TRES are from before TRES. */
static const struct {
    const char *names, *scope, *resource;
} LIMITS[] = {
    {"GrpTRES", "group", NULL},
    {"GrpTRESMins", "group_minutes", NULL},
    {"GrpTRESRunMins", "group_running_minutes", NULL},
    {"GrpJobs", "group", "jobs"},
    {"GrpSubmit|GrpSubmitJobs", "group", "submitted_jobs"},
    {"GrpWall", "group_minutes", "time_s"},
    {"MaxTRES|MaxTRESPerJob", "job", NULL},
    {"MaxTRESPerNode", "node", NULL},
    {"MaxTRESMins|MaxTRESMinsPerJob", "job_minutes", NULL},
    {"MaxWall", "job", "time_s"},
    {"MinTRES", "job_minimum", NULL},
    {"MaxTRESPU|MaxTRESPerUser", "user", NULL},
    {"MaxJobs|MaxJobsPU", "user", "jobs"},
    {"MaxSubmit|MaxSubmitPU|MaxSubmitJobs", "user", "submitted_jobs"},
    {"MaxTRESPA|MaxTRESPerAccount", "account", NULL},
    {"MaxJobsPA", "account", "jobs"},
    {"MaxSubmitPA", "account", "submitted_jobs"},
    {"GrpCPUs", "group", "cpu"},
    {"GrpNodes", "group", "node"},
    {"GrpMem", "group", "mem"},
    {"GrpCPUMins", "group_minutes", "cpu"},
    {"GrpCPURunMins", "group_running_minutes", "cpu"},
    {"MaxCPUs", "job", "cpu"},
    {"MaxNodes", "job", "node"},
    {"MaxCPUMins", "job_minutes", "cpu"},
    {"MinCPUs", "job_minimum", "cpu"},
    {"MaxCPUsPU", "user", "cpu"},
    {"MaxNodesPU", "user", "node"},
};

static json_t *limits_in(Record *record, const char *names, const char *resource)
{
    if (!resource)
        return resources_read(record, names);
    bool is_time = strcmp(resource, "time_s") == 0;
    return json_pack("{so}", resource, is_time ? record_seconds(record, names) : record_count(record, names));
}

static json_t *read_limits(Record *record)
{
    json_t *limits = json_object(), *value;
    const char *resource;
    for (size_t i = 0; i < G_N_ELEMENTS(LIMITS); i++) {
        g_autoptr(json_t) found = limits_in(record, LIMITS[i].names, LIMITS[i].resource);
        json_object_foreach(found, resource, value)
            if (json_is_integer(value))
                snapshot_set_limit(limits, LIMITS[i].scope, resource, json_integer_value(value));
    }
    return limits;
}

void sacctmgr_read_qos(Record *record)
{
    json_t *row = json_object();
    json_object_set_new(row, "name", record_name(record, "Name", true));
    json_object_set_new(row, "priority", record_count(record, "Priority"));
    json_object_set_new(row, "flags", record_list(record, "Flags"));
    json_object_set_new(row, "preempts", record_list(record, "Preempt"));
    if (!record_is(record, "PreemptMode", "cluster"))
        json_object_set_new(row, "preempt_mode", record_keywords(record, "PreemptMode", PREEMPT_MODES));
    json_object_set_new(row, "grace_s", record_seconds(record, "GraceTime"));
    json_object_set_new(row, "usage_factor", record_fraction(record, "UsageFactor"));
    json_object_set_new(row, "limit_factor", record_fraction(record, "LimitFactor"));
    json_object_set_new(row, "limits", read_limits(record));
    record_emit(record, PART_QOS, row);
}

void sacctmgr_read_association(Record *record)
{
    json_t *row = json_object();
    json_object_set_new(row, "account", record_name(record, "Account", true));
    json_object_set_new(row, "login", record_name(record, "User", false));
    json_object_set_new(row, "partition", record_name(record, "Partition", false));
    if (!record_text(record, "User"))
        json_object_set_new(row, "parent", record_name(record, "ParentName|ParName", false));
    json_object_set_new(row, "qos", record_list(record, "QOS"));
    json_object_set_new(row, "default_qos", record_name(record, "DefQOS|DefaultQOS", false));
    json_object_set_new(row, "limits", read_limits(record));
    record_emit(record, PART_ASSOCIATIONS, row)->depth = record_field(record, "Account", 0)->indent;
}

/* sacctmgr has one heading for an account's coordinators and for a user's accounts. */
static void emit_coordinators(Record *record, const char *names, const char *own_key, const char *listed_key)
{
    g_autoptr(json_t) own = record_name(record, names, true);
    g_auto(GStrv) items = text_split_list(record_text(record, "CoordAccounts|Coordinators"));
    for (char **item = items; *item; item++) {
        if (strlen(*item) > LABEL_MAX_SIZE || strpbrk(*item, " |"))
            record_misfit(record, "CoordAccounts|Coordinators", "a list of names");
        record_emit(record, PART_COORDINATORS, json_pack("{sO ss}", own_key, own, listed_key, *item));
    }
}

void sacctmgr_read_account(Record *record)
{
    emit_coordinators(record, "Account", "account", "login");
}

void sacctmgr_read_user(Record *record)
{
    emit_coordinators(record, "User", "login", "account");
    if (record_text(record, "DefAcct|DefaultAccount"))
        record_emit(record, PART_DEFAULT_ACCOUNTS,
                    json_pack("{so so}", "login", record_string(record, "User"), "account",
                              record_string(record, "DefAcct|DefaultAccount")));
}

static json_t *read_span(Record *record)
{
    g_autoptr(json_t) resources = resources_read(record, "TRES");
    json_t *row = json_object(), *start = record_instant(record, START);
    if (json_is_null(start))
        record_misfit(record, START, "a time");
    json_object_set_new(row, "start_time", start);
    json_object_set_new(row, "end_time", record_instant(record, END));
    json_object_set(row, "cpus", json_object_get(resources, "cpu"));
    return row;
}

void sacctmgr_read_event(Record *record)
{
    g_autoptr(json_t) row = read_span(record);
    /* An event without a node tells of the cluster's size. */
    if (!record_text(record, "NodeName"))
        return;
    json_object_set_new(row, "node", record_name(record, "NodeName", true));
    json_object_set_new(row, "state", record_string(record, "State"));
    json_object_set_new(row, "reason", record_string(record, "Reason"));
    record_emit(record, PART_NODE_EVENTS, g_steal_pointer(&row));
}

void sacctmgr_read_reservation(Record *record)
{
    json_t *row = read_span(record);
    json_object_set_new(row, "name", record_name(record, "Name", true));
    json_object_set_new(row, "node_list", record_string(record, "NodeName|NodeNames|Nodes"));
    json_object_set_new(row, "unused_s", record_fraction(record, "UnusedWall"));
    if (record_field(record, "Flags", 0)) {
        const char *flags = record_text(record, "Flags");
        json_object_set_new(row, "is_maintenance", json_boolean(flags && strstr(flags, "MAINT")));
    }
    record_emit(record, PART_PAST_RESERVATIONS, row);
}
