#include "handlers/routes.h"

#include <string.h>

#include "core/advice/answer.h"
#include "core/alerts/watch.h"
#include "core/queues/queue.h"
#include "core/storage/quotas.h"
#include "core/usage/job_list.h"
#include "core/usage/usage.h"
#include "core/whatif/proposal.h"
#include "handlers/parameters.h"
#include "handlers/report.h"
#include "handlers/resources.h"

#define QUOTED_CLUSTER                                                                                       \
    TEXT("cluster", "NAME", "Whose facts to quote; by default, one where you have an account")

// clang-format off
const Route ROUTES[] = {
    {"/healthz", "Whether the service can read its database", NO_PARAMETERS, "Health", get_health},
    {"/metrics", "For admins: the figures of the alerts, for Prometheus", NO_PARAMETERS, NULL, get_metrics},
    {API_PREFIX "/me", "The caller, the site and the span of its data", NO_PARAMETERS, "Me", get_me},
    {API_PREFIX "/glance", "The caller's own hours this month and jobs now", NO_PARAMETERS, "Glance", get_glance},
    {API_PREFIX "/usage", "Hours, jobs, waits and efficiency, by any keys",
     PARAMETERS(
         TEXT("by", "KEY,...", "Any of cluster, user, group, account, partition, qos, gpu_type, day, week, month, year"),
         FILTERS,
         TEXT("sort", "FIGURE", "Order the rows by a figure; -cpu_hours puts the largest first"),
         NUMBER("limit", "N", "Only the first rows; the total still covers all", USAGE_ROW_LIMIT),
         FORMAT),
     "Usage", get_usage},
    {API_PREFIX "/summary", "A period against the one before, with a chart's rows and rankings",
     PARAMETERS(
         FILTERS,
         CHOICE("step", "STEP", "The step of the rows; day by default", KEY_NAMES + KEY_DAY),
         CHOICE("stack", "KEY", "Split each step by this key's five largest values, and (others)",
                WORDS("cluster", "user", "group", "account", "partition", "qos", "gpu_type")),
         CHOICE("figure", "FIGURE", "What makes a value large; cpu_hours by default", MAIN_FIGURES),
         TEXT("rank", "KEY,...", "The keys to rank"),
         NUMBER("limit", "N", "The length of each ranking; 10 by default", 1000),
         TEXT("include", "WHAT,...", "quota: in JSON, also the caller's fullest quota; advice: the first findings"),
         LANGUAGE,
         FORMAT),
     "Summary", get_summary},
    {API_PREFIX "/jobs", "The jobs that were in the queue or running in a period",
     PARAMETERS(
         FILTERS,
         TEXT("state", "STATE,...", "Only these states, such as FAILED,TIMEOUT"),
         TEXT("name", "TEXT", "Only jobs whose name has this in it, in any letter case"),
         TEXT("id", "ID", "Only this id: 12, 12_3 or 12+1"),
         NUMBER("array", "ID", "Only the tasks of this array, a row for each", G_MAXINT64),
         SUBMIT,
         CHOICE("arrays", "HOW", "fold, for a row for each array (the default), or tasks", WORDS("fold", "tasks")),
         CHOICE("sort", "COLUMN",
                "submit, elapsed_s, wait_s, cpus, cpu_hours, gpu_hours, cpu_efficiency or id; -submit by default",
                JOB_SORTS),
         NUMBER("limit", "N", "The rows of a page; 50 by default, and all in CSV", JOB_LIST_LIMIT),
         TEXT("after", "CURSOR", "Go on from the page whose \"next\" this is"),
         CHOICE("include", "WHAT", "queue: in JSON, also the answer of /queue for these filters", WORDS("queue")),
         FORMAT),
     "JobPage", get_jobs},
    {API_PREFIX "/jobs/{id}", "One job with all its runs, or one array",
     PARAMETERS(CLUSTER, SUBMIT, LANGUAGE, FORMAT), "JobDetail", get_job},
    {API_PREFIX "/queue", "The jobs that run or wait now, and why they wait",
     PARAMETERS(
         USER, GROUP, CLUSTER,
         TEXT("account", "NAME", "Only this Slurm account"),
         TEXT("partition", "NAME", "Only this partition"),
         TEXT("qos", "NAME", "Only this QOS"),
         TEXT("id", "ID", "Only this job, or the tasks of this array"),
         NUMBER("limit", "N", "Only the first rows; 200 by default", QUEUE_ROW_LIMIT),
         FORMAT),
     "Queue", get_queue},
    {API_PREFIX "/partitions", "Each partition's limits, what is free, and recent waits",
     PARAMETERS(
         CLUSTER, AS_USER, LANGUAGE,
         CHOICE("format", "FORMAT", "table, csv, json, or md for a manual", WORDS("json", "csv", "table", "md"))),
     "Partitions", get_partitions},
    {API_PREFIX "/partitions/{id}", "One partition: the limits that hold for the caller, its hardware and its past",
     PARAMETERS(CLUSTER, AS_USER, LANGUAGE, FORMAT), "PartitionDetail", get_partition},
    {API_PREFIX "/wait", "How long a job would wait in each partition",
     PARAMETERS(
         TEXT("cpus", "N", "The whole job's CPUs"),
         TEXT("time", "TIME", "Its time limit, as for sbatch: 90 (minutes), 12:00:00 or 2-0 (days)"),
         TEXT("partition", "NAME,...", "Only these partitions"),
         TEXT("nodes", "N", "On exactly so many nodes; any number by default"),
         TEXT("tasks", "N", "How many tasks share the CPUs"),
         TEXT("mem", "SIZE", "Its memory on each node, such as 16G"),
         TEXT("gpus", "[TYPE:]N", "The whole job's GPUs"),
         TEXT("account", "NAME", "Under this Slurm account"),
         TEXT("qos", "NAME", "With this QOS"),
         CLUSTER, AS_USER,
         CHOICE("include", "WHAT", "planner: in JSON, also what a smaller request would change", WORDS("planner")),
         FORMAT),
     "Wait", get_wait},
    {API_PREFIX "/wait/{id}", "What remains of a pending job's wait, beside Slurm's plan",
     PARAMETERS(CLUSTER, FORMAT), "JobWait", get_job_wait},
    {API_PREFIX "/plan", "Up to four ways to run a job, by the time to its result and by cost",
     PARAMETERS(
         TEXT("compare", "KEY=VALUE,...;...", "The alternatives, such as cpus=24,time=1-0,run=11:15:00;cpus=48,..."),
         CLUSTER, AS_USER, FORMAT),
     "Plan", get_plan},
    {API_PREFIX "/check", "Whether Slurm would run a batch script, what is wrong with it, and its wait",
     PARAMETERS(
         TEXT("user", "LOGIN", "For admins: as this Slurm user's job"),
         TEXT("cluster", "NAME", "On this cluster, unless the script names one"),
         LANGUAGE,
         TEXT("name", "FILE", "What the text calls the script"),
         FORMAT),
     "Check", post_check},
    {API_PREFIX "/track-record", "How often the estimates of waits held in the last 30 days",
     PARAMETERS(CLUSTER, FORMAT), "TrackRecord", get_track_record},
    {API_PREFIX "/advice", "How jobs could ask better, from their own last runs",
     PARAMETERS(
         PERIOD, USER, GROUP, CLUSTER,
         TEXT("guide", "ID", "Only the findings that belong to this guide"),
         CHOICE("show", "ROWS", "findings (the default); support: whom to help; rules; replay: how the advice would have done",
                ADVICE_VIEWS),
         NUMBER("limit", "N", "Only the first findings, or users of each list; 20 by default", ADVICE_ROW_LIMIT),
         LANGUAGE, FORMAT),
     "Advice", get_advice},
    {API_PREFIX "/compare", "Runs side by side: wait, run, time to result, cost, speed-up and efficiency",
     PARAMETERS(
         TEXT("ids", "ID,...", "Up to 12 jobs; ID@CLUSTER where several clusters have the id"),
         TEXT("name", "NAME", "In their place, the last completed runs of this name; * stands for a number"),
         USER, CLUSTER, FORMAT),
     "Comparison", get_compare},
    {API_PREFIX "/guides", "The guides, or those that have some words",
     PARAMETERS(
         TEXT("q", "WORDS", "Only guides with all of these, whatever their accents and case; the best match first"),
         QUOTED_CLUSTER, AS_USER, LANGUAGE, FORMAT),
     "Guides", get_guides},
    {API_PREFIX "/guides/{id}", "One guide, with the partitions and limits that hold for the caller",
     PARAMETERS(
         QUOTED_CLUSTER, AS_USER, LANGUAGE,
         CHOICE("format", "FORMAT", "table (plain text), json, or md for a manual", WORDS("json", "table", "md"))),
     "Guide", get_guide},
    {API_PREFIX "/storage", "Bytes and files, by any keys",
     PARAMETERS(
         TEXT("by", "KEY,...", "Any of filesystem (the default), user, group, day, week, month, year"),
         PERIOD, FILESYSTEM, USER, GROUP, FORMAT),
     "Storage", get_storage},
    {API_PREFIX "/quotas", "What users and groups hold against their limits, the fullest first",
     PARAMETERS(
         FILESYSTEM,
         TEXT("user", "LOGIN", "Only this user and, if that is you, your groups"),
         GROUP,
         AS_OF,
         NUMBER("limit", "N", "Only the first rows; 100 by default, and all in CSV", QUOTA_ROW_LIMIT),
         WITH_HISTORY, FORMAT),
     "Quotas", get_quotas},
    {API_PREFIX "/filesystems", "Each file system against its capacity, with its peak and its growth",
     PARAMETERS(
         PERIOD, FILESYSTEM,
         TEXT("include", "WHAT,...", "history: in JSON, the points of a chart; rankings: for admins, who stands out"),
         FORMAT),
     "Filesystems", get_filesystems},
    {API_PREFIX "/forecast", "When each file system, or a user or a group, reaches 80% and 100%",
     PARAMETERS(
         FILESYSTEM,
         TEXT("user", "LOGIN", "Of this user, against their soft limit"),
         TEXT("group", "NAME", "Of this group, against its soft limit"),
         TEXT("as_of", "DATE", "Use nothing later, and count from this day; the last snapshot's by default"),
         TEXT("since", "DATE", "Use nothing earlier"),
         CHOICE("model", "MODEL", "auto (the default), linear or compound", WORDS("auto", "linear", "compound")),
         TEXT("growth", "PERCENT", "In place of a model: a yearly, compound growth, such as 40%"),
         TEXT("add", "SIZE[@DATE],...", "More capacity, such as 1.4PB, 1.4PB@2027-03-01 or 500000000files"),
         WITH_HISTORY, FORMAT),
     "Forecast", get_forecast},
    {API_PREFIX "/alerts", "The file systems, quotas and budgets that cross a threshold soon",
     PARAMETERS(
         NUMBER("days", "N", "How far to look ahead; 30 by default", WATCH_DAY_LIMIT),
         TEXT("as_of", "DATE", "Use nothing later, and look ahead from this day; today by default"),
         CHOICE("by", "WHICH", "date (the default), or earliest: also what only may cross", WORDS("date", "earliest")),
         CHOICE("passed", "HOW", "show (the default) or hide what has crossed already", SHOW_OR_HIDE),
         FILESYSTEM, USER, GROUP, FORMAT),
     "Alerts", get_alerts},
    {API_PREFIX "/budgets", "Each budget of hours: used, left, and the day it runs out",
     PARAMETERS(GROUP, CLUSTER, AS_OF, FORMAT), "Budgets", get_budgets},
    {API_PREFIX "/groups", "The caller's groups; all for an admin", PARAMETERS(FORMAT), "Groups", get_groups},
    {API_PREFIX "/groups/{id}", "One group: what needs attention, its members, its budgets and its quotas",
     PARAMETERS(PERIOD, CLUSTER, FORMAT), "GroupDetail", get_group},
    {API_PREFIX "/people", "For admins: accounts by month, users by group, and the heaviest users",
     PARAMETERS(
         PERIOD,
         TEXT("cluster", "NAME", "Rank the users of this cluster only"),
         NUMBER("limit", "N", "The length of each ranking; 10 by default", 1000),
         CHOICE("names", "HOW", "show (the default) or hide who is ranked", SHOW_OR_HIDE),
         FORMAT),
     "People", get_people},
    {API_PREFIX "/utilisation", "For admins: CPUs and GPUs used against what was in service",
     PARAMETERS(
         PERIOD, CLUSTER,
         CHOICE("by", "STEP", "A row for each day, week, month or year", KEY_NAMES + KEY_DAY),
         CHOICE("show", "ROWS", "nodes (the default), or partitions: their share of CPU time, wait and users",
                WORDS("nodes", "partitions")),
         CHOICE("include", "WHAT", "partitions: in JSON, those beside the rows", WORDS("partitions")),
         FORMAT),
     "Utilisation", get_utilisation},
    {API_PREFIX "/applications", "The most used applications, by the site's rules for the names of jobs",
     PARAMETERS(
         PERIOD, USER, GROUP, CLUSTER,
         TEXT("account", "NAME", "Only this Slurm account"),
         TEXT("partition", "NAME", "Only this partition"),
         TEXT("qos", "NAME", "Only this QOS"),
         FORMAT),
     "Applications", get_applications},
    {API_PREFIX "/events", "The site's dated events: training, policy, hardware and outages",
     PARAMETERS(PERIOD, TEXT("cluster", "NAME", "Leave out those of other clusters"), LANGUAGE, FORMAT),
     "Events", get_events},
    {API_PREFIX "/whatif", "For admins: what other time limits, CPUs or GPUs would have done to a period",
     PARAMETERS(
         PERIOD,
         TEXT("cluster", "NAME", "The cluster, if several ran jobs in the period"),
         TEXT("time_limit", "PARTITION=TIME,...", "New time limits, such as short-*=1-0,long-*=3-0"),
         TEXT("gpus", "TYPE=N,...", "New numbers of GPUs, such as a100=6,1g.5gb=14"),
         NUMBER("cpus", "N", "A new number of CPUs for the jobs that have no GPU", PROPOSAL_MOST_UNITS),
         CHOICE("show", "ROWS",
                "Of a time limit: partitions, users, jobs (ran longer) or requests (only asked); of a replay: pools",
                WORDS("partitions", "users", "jobs", "requests", "pools")),
         NUMBER("limit", "N", "How many of the most affected users to name; 10 by default", USAGE_ROW_LIMIT),
         FORMAT),
     "WhatIf", get_whatif},
    {API_PREFIX "/report", "The report on a period, as JSON or as a file; Markdown comes in a zip with its figures",
     PARAMETERS(
         REPORT_PARAMETERS,
         CHOICE("anonymous", "BOOLEAN", "true: a rank in the place of each login", WORDS("true", "false")),
         TEXT("name", "NAME", "Of the file, less its extension")),
     "Report", get_report},
    {API_PREFIX "/status", "For admins: how fresh and how complete the data is",
     PARAMETERS(FORMAT), "Status", get_status},
    {API_PREFIX "/openapi.json", "This description", NO_PARAMETERS, "OpenApi", get_openapi},
    {0},
};
// clang-format on

static const struct {
    const char *path, *description;
} BODIES[] = {
    {API_PREFIX "/check", "A batch script, which is neither run nor kept"},
};

const char *route_body(const Route *route)
{
    for (size_t i = 0; i < G_N_ELEMENTS(BODIES); i++)
        if (strcmp(BODIES[i].path, route->path) == 0)
            return BODIES[i].description;
    return NULL;
}

const Route *route_named(const char *path)
{
    const Route *route = ROUTES;
    while (route->path && strcmp(route->path, path) != 0)
        route++;
    return route->path ? route : NULL;
}
