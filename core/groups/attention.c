#include "core/groups/attention.h"

#include "core/groups/budget.h"
#include "core/storage/quotas.h"
#include "core/storage/rankings.h"
#include "core/storage/series.h"
#include "core/storage/storage.h"
#include "core/usage/usage.h"

/* A group needs a quarter to get more space; a member can tidy up within a month. */
enum { GROUP_NOTICE_DAYS = 90, MEMBER_NOTICE_DAYS = 30 };

/* Below these amounts and parts, a talk would cost more than it saves. */
enum { LEAST_IDLE_HOURS = 100, LEAST_FAILURES = 20, LEAST_SMALL_FILES = 100000, MOST_OF_A_HABIT = 3 };
#define LEAST_PART_LEFT 0.01
#define LEAST_PART_IDLE 0.05
#define LEAST_PART_OF_OWN 0.25
#define LOW_EFFICIENCY 0.4
#define TIMES_FAIR_SHARE 2

typedef enum { DANGER, WARNING, NOTE } Severity;
static const char *const SEVERITIES[] = {[DANGER] = "danger", [WARNING] = "warning", [NOTE] = "note"};

/* `about` gives the user, the group, the file system and the measure, where it has them. */
static json_t *add(json_t *items, const char *kind, Severity severity, const json_t *about, double amount,
                   double of)
{
    json_t *item = json_pack("{s:s, s:s, s:o, s:n, s:n, s:o, s:o, s:o, s:f, s:f, s:b, s:n, s:n}", "kind",
                             kind, "severity", SEVERITIES[severity], "user", member_ref(about, "user"),
                             "user_share", "user_share_of", "group", member_ref(about, "group"), "filesystem",
                             member_ref(about, "filesystem"), "measure", member_ref(about, "measure"),
                             "amount", amount, "of", of, "passed", false, "date", "mean_file_bytes");
    json_array_append_new(items, item);
    return item;
}

static void set_outcome(json_t *item, bool passed, json_t *date)
{
    json_object_set_new(item, "passed", json_boolean(passed));
    json_object_set_new(item, "date", date);
}

/* Names the user of `rows` with the most of `figure`, if anybody has any. Rows of other places do not count.
 */
static bool name_largest(json_t *item, const json_t *rows, const char *figure, const char *what)
{
    const json_t *largest = NULL, *row;
    double sum = 0;
    size_t index;
    json_array_foreach(rows, index, row) {
        if (member(item, "filesystem") && !(member_is(row, "filesystem", member_text(item, "filesystem")) &&
                                            member_is(row, "measure", member_text(item, "measure"))))
            continue;
        sum += MAX(member_number(row, figure), 0);
        largest = member_compare(row, largest, figure) > 0 ? row : largest;
    }
    if (sum == 0)
        return false;
    json_object_set_new(item, "user", member_ref(largest, "user"));
    json_object_set_new(item, "user_share", json_ratio(member_number(largest, figure), sum));
    json_object_set_new(item, "user_share_of", json_string(what));
    return true;
}

/* Finds who is behind an item of a whole group. Only a lead may be told. */
static bool name_cause(const Evidence *evidence, json_t *item, const json_t *about, Day last_day,
                       GError **error)
{
    const Selection *people = evidence->people;
    if (people->filter.names[KEY_USER])
        return true;
    bool of_storage = member(item, "filesystem") != NULL;
    Filter filter = {{!of_storage, !of_storage, last_day - PACE_DAYS + 1, last_day},
                     {[KEY_GROUP] = member_text(item, "group"),
                      [KEY_CLUSTER] = member_text(about, "cluster"),
                      [KEY_GPU_TYPE] = member_text(about, "gpu_type")}};
    g_autoptr(Selection) recent = selection_new(people->db, people->scope, &filter, SHOWS_PEOPLE, error);
    g_autoptr(json_t) rows = !recent ? NULL
                             : of_storage
                                 ? storage_growth(evidence->context->holdings, recent, VIEW_USERS, error)
                                 : usage_list(recent, KEY_USER, NULL, error);
    if (rows && !of_storage)
        name_largest(item, rows, member(item, "measure") ? member_text(item, "measure") : "cpu_hours", "use");
    else if (rows && !name_largest(item, rows, "growth", "growth"))
        name_largest(item, rows, "used", "use");
    return rows != NULL;
}

static bool find_budgets(const Evidence *evidence, json_t *items, GError **error)
{
    size_t index;
    const json_t *budget;
    json_array_foreach(member(evidence->facts, "budgets"), index, budget) {
        bool spent = member_is(budget, "state", "spent");
        if (!spent && !member_is(budget, "state", "running_out"))
            continue;
        json_t *item = add(items, "budget", spent ? DANGER : WARNING, budget, member_number(budget, "used"),
                           member_number(budget, "budget"));
        set_outcome(item, spent, member_ref(budget, "runs_out"));
        Day as_of = 0;
        member_day(budget, "as_of", &as_of);
        if (!name_cause(evidence, item, budget, as_of, error))
            return false;
    }
    return true;
}

/* Counted from its snapshot: an old one says nothing of the weeks to come. */
static bool fills_within(const json_t *quota, int days)
{
    Day day, full;
    return member_day(quota, "day", &day) && member_day(quota, "full_on", &full) && full - day <= days;
}

static json_t *add_quota(json_t *items, const char *kind, Severity severity, const json_t *quota)
{
    bool passed = member_number(quota, "share") >= 1;
    json_t *item = add(items, kind, severity, quota, member_number(quota, "used"), quota_capacity(quota));
    /* The site's day comes first in an instant. */
    const char *grace = member_text(quota, "grace_until");
    set_outcome(item, passed,
                passed && grace ? json_stringn(grace, sizeof "2023-10-27" - 1)
                                : member_ref(quota, "full_on"));
    return item;
}

static bool find_group_quotas(const Evidence *evidence, json_t *items, GError **error)
{
    size_t index;
    const json_t *quota;
    json_array_foreach(member(evidence->facts, "quotas"), index, quota) {
        bool passed = member_number(quota, "share") >= 1;
        bool soon = fills_within(quota, GROUP_NOTICE_DAYS);
        if ((passed || soon || member_is(quota, "state", "near")) &&
            !name_cause(evidence,
                        add_quota(items, "group_quota",
                                  passed ? DANGER
                                  : soon ? WARNING
                                         : NOTE,
                                  quota),
                        quota, 0, error))
            return false;
    }
    return true;
}

static bool find_member_quotas(const Evidence *evidence, json_t *items, GError **error)
{
    Selection now = *evidence->people;
    now.filter.period = (Period){0};
    const QuotaQuestion question = {QUOTA_ROW_LIMIT, .only_limited = true,
                                    .until = evidence->context->today + MEMBER_NOTICE_DAYS};
    g_autoptr(json_t) quotas = quotas_list(evidence->context->holdings, &now, &question, NULL, error);
    size_t index;
    const json_t *quota;
    json_array_foreach(quotas, index, quota)
        if (member(quota, "user") &&
            (member_number(quota, "share") >= 1 || fills_within(quota, MEMBER_NOTICE_DAYS)))
            add_quota(items, "member_quota", member_is(quota, "state", "blocked") ? DANGER : WARNING, quota);
    return quotas != NULL;
}

static bool find_departed(const Evidence *evidence, json_t *items, G_GNUC_UNUSED GError **error)
{
    const json_t *total = member(evidence->facts, "storage"), *row;
    size_t index;
    json_array_foreach(evidence->members, index, row) {
        for (Measure measure = 0; member_is(row, "role", "departed") && measure < MEASURES; measure++) {
            double held = member_number(row, measure_name(measure)),
                   all = member_number(total, measure_name(measure));
            if (held == 0 || held < LEAST_PART_LEFT * all)
                continue;
            json_t *item = add(items, "departed_files", NOTE, row, held, MAX(held, all));
            json_object_set_new(item, "measure", json_string(measure_name(measure)));
            set_outcome(item, false,
                        member_ref(member(evidence->roll, member_text(row, "user")), "last_day"));
            break;
        }
    }
    return true;
}

static bool find_small_files(const Evidence *evidence, json_t *items, GError **error)
{
    /* Alone, a member would always hold all of the files that they can see. */
    if (evidence->people->filter.names[KEY_USER])
        return true;
    const Holdings *holdings = evidence->context->holdings;
    const Selection at_end = selection_up_to_end(evidence->people);
    g_autoptr(json_t) rows = rankings_small_files(holdings, &at_end, error);
    size_t index;
    const json_t *row;
    json_array_foreach(rows, index, row) {
        double files = member_number(row, "files"), share = member_number(row, "share");
        if (files < LEAST_SMALL_FILES || share < LEAST_PART_OF_OWN)
            continue;
        json_t *item = add(items, "small_files", NOTE, row, files, files / share);
        json_object_set_new(item, "measure", json_string("files"));
        json_object_set_new(item, "mean_file_bytes", member_ref(row, "mean_file_bytes"));
    }
    return rows != NULL;
}

/* The CPUs of a GPU job rightly idle, so only other jobs count. */
static bool find_idle_cpus(const Evidence *evidence, json_t *items, GError **error)
{
    Filter filter = evidence->people->filter;
    filter.names[KEY_GPU_TYPE] = "none";
    g_autoptr(Selection) plain =
        selection_new(evidence->people->db, evidence->people->scope, &filter, SHOWS_PEOPLE, error);
    g_autoptr(json_t) rows = plain ? usage_list(plain, KEY_USER, NULL, error) : NULL;
    double least =
        MAX(LEAST_IDLE_HOURS, LEAST_PART_IDLE * member_number(member(evidence->facts, "total"), "cpu_hours"));
    size_t index;
    const json_t *row;
    json_array_foreach(rows, index, row) {
        double efficiency = member_number(row, "cpu_efficiency");
        double measured = efficiency > 0 ? member_number(row, "cpu_used_hours") / efficiency : 0;
        if (efficiency < LOW_EFFICIENCY && measured * (1 - efficiency) >= least)
            json_object_set_new(add(items, "idle_cpus", WARNING, row, measured * (1 - efficiency), measured),
                                "measure", json_string("cpu_hours"));
    }
    return rows != NULL;
}

static bool find_failures(const Evidence *evidence, json_t *items, G_GNUC_UNUSED GError **error)
{
    size_t index;
    const json_t *row;
    json_array_foreach(evidence->members, index, row) {
        double failed = member_number(row, "jobs_unsuccessful"), ended = member_number(row, "jobs_ended");
        if (failed >= LEAST_FAILURES && failed >= LEAST_PART_OF_OWN * ended)
            json_object_set_new(add(items, "failures", WARNING, row, failed, ended), "measure",
                                json_string("jobs"));
    }
    return true;
}

static bool find_fair_share(const Evidence *evidence, json_t *items, GError **error)
{
    size_t index;
    const json_t *row;
    json_array_foreach(member(evidence->facts, "fair_share"), index, row) {
        double usage = member_number(row, "usage"), share = member_number(row, "share");
        if (share == 0 || usage < TIMES_FAIR_SHARE * share)
            continue;
        json_t *item = add(items, "fair_share", NOTE, row, usage, share);
        json_object_set_new(item, "group", json_text(evidence->people->filter.names[KEY_GROUP]));
        if (!name_cause(evidence, item, row, evidence->context->today, error))
            return false;
    }
    return true;
}

static const struct {
    bool (*find)(const Evidence *evidence, json_t *items, GError **error);
    bool is_habit; /* only its largest few are worth a line */
} RULES[] = {
    {find_budgets, false}, {find_group_quotas, false}, {find_member_quotas, false}, {find_idle_cpus, true},
    {find_failures, true}, {find_small_files, true},   {find_departed, true},       {find_fair_share, false},
};

static int largest_first(const json_t *a, const json_t *b)
{
    return member_compare(b, a, "amount");
}

static int gravest_first(const json_t *a, const json_t *b)
{
    int order = 0;
    for (int i = 0; i < (int)G_N_ELEMENTS(SEVERITIES); i++)
        order += i * (member_is(a, "severity", SEVERITIES[i]) - member_is(b, "severity", SEVERITIES[i]));
    return order;
}

json_t *attention_list(const Evidence *evidence, GError **error)
{
    g_autoptr(json_t) all = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++) {
        g_autoptr(json_t) items = json_array();
        if (!RULES[i].find(evidence, items, error))
            return NULL;
        if (RULES[i].is_habit) {
            json_sort(items, largest_first);
            json_truncate(items, MOST_OF_A_HABIT);
        }
        json_array_extend(all, items);
    }
    json_sort(all, gravest_first);
    return groups_name_people(evidence->context, all, error) ? g_steal_pointer(&all) : NULL;
}
