#include "core/whatif/prose.h"

#include "core/whatif/page.h"
#include "core/whatif/sheets.h"

// clang-format off
static const PageColumn JOBS_BY_PARTITION[] = {
    {"partition", "partition"}, {"new limit", "new_limit_s"}, {"jobs", "jobs"},
    {"ran longer", "ran_longer_jobs"}, {"share", "ran_longer_share"}, {"users", "ran_longer_users"},
    {"only asked", "asked_longer_jobs"}, {"share", "asked_longer_share"}, {"users", "asked_longer_users"}, {0}};

static const PageColumn CPU_HOURS_BY_PARTITION[] = {
    {"partition", "partition"}, {"CPU hours", "cpu_hours"},
    {"in jobs that ran longer", "ran_longer_cpu_hours"}, {"share", "ran_longer_cpu_share"},
    {"beyond the limit", "beyond_cpu_hours"}, {"share", "beyond_cpu_share"}, {0}};

static const PageColumn GPU_HOURS_BY_TYPE[] = {
    {"GPU type", "gpu_type"}, {"GPU hours", "gpu_hours"},
    {"in jobs that ran longer", "ran_longer_gpu_hours"}, {"share", "ran_longer_gpu_share"},
    {"beyond the limit", "beyond_gpu_hours"}, {"share", "beyond_gpu_share"}, {0}};

static const PageColumn USERS[] = {
    {"most affected", "user"}, {"jobs", "jobs"}, {"ran longer", "ran_longer_jobs"}, {"share", "ran_longer_share"},
    {"only asked", "asked_longer_jobs"}, {"CPU hours beyond", "beyond_cpu_hours"},
    {"GPU hours beyond", "beyond_gpu_hours"}, {0}};

static const PageColumn SCENARIOS[] = {
    {"pool", "pool"}, {"case", "scenario"}, {"capacity", "capacity"}, {"jobs", "jobs"}, {"no fit", "unfit_jobs"},
    {"mean wait", "mean_wait_s"}, {"median", "median_wait_s"}, {"p90", "p90_wait_s"},
    {"utilisation", "utilisation"}, {0}};

static const PageColumn FOOTING[] = {
    {"pool", "pool"}, {"capacity before, from", "source"}, {"least", "least_capacity"}, {"most", "most_capacity"},
    {"peak use", "peak_use"}, {"mean wait: before / recorded", "mean_wait_share"}, {0}};
// clang-format on

/* Says it only if there are any. */
static void add_count(GString *page, const json_t *row, const char *field, const char *pattern)
{
    if (member_int(row, field, 0) > 0)
        page_add_paragraph(page, pattern, row);
}

static void add_time_limit(GString *page, const json_t *effect)
{
    const json_t *total = member(effect, "total");
    page_add_paragraph(
        page,
        "TIME LIMITS. Of the {jobs:job} that started in any partition, {ran_longer_jobs} "
        "({ran_longer_share}) ran longer than the new limit. They belong to {ran_longer_users} of "
        "{users:user}, and {ran_longer_completed} of them completed. Another {asked_longer_jobs} "
        "({asked_longer_share}) only asked for longer, and would need a shorter --time.",
        total);
    g_autoptr(json_t) rows = json_copy(member(effect, "partitions"));
    json_array_append_new(rows, json_copy((json_t *)total));
    json_object_set_new(json_array_get(rows, json_array_size(rows) - 1), "partition", json_string("total"));
    page_add_table(page, JOBS_BY_PARTITION, rows);
    add_count(page, total, "unknown_limit_jobs",
              "The limit that was asked for is unknown for {unknown_limit_jobs:job}; import Timelimit too.");
    if (member_int(total, "ran_longer_jobs", 0) > 0) {
        page_add_paragraph(
            page,
            "The jobs that ran longer had {ran_longer_cpu_share} of the CPU hours of all that "
            "started, and {beyond_cpu_share} lay beyond the limit. Each share is of its own row.",
            total);
        page_add_table(page, CPU_HOURS_BY_PARTITION, rows);
        page_add_table(page, GPU_HOURS_BY_TYPE, member(effect, "gpu_types"));
    }
    page_add_table(page, USERS, member(effect, "users"));
    if (member_int(total, "ran_longer_jobs", 0) + member_int(total, "asked_longer_jobs", 0) > 0)
        page_add_paragraph(page,
                           "Add --show jobs to list those that ran longer, or --show requests for those that "
                           "only asked to; --format csv has more columns.",
                           NULL);
}

static void add_headline(GString *page, const json_t *total)
{
    g_autoptr(json_t) waits = json_object();
    static const char *const NAMES[][2] = {
        {"recorded", "recorded_s"}, {"before", "before_s"}, {"after", "after_s"}};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        json_object_set_new(waits, NAMES[i][1], member_ref(member(total, NAMES[i][0]), "mean_wait_s"));
    const char *pattern = "REPLAY. With nothing changed, the mean wait is {before_s} in the replay, against "
                          "{recorded_s} in the record. Try a change with --gpus, --cpus or --time-limit.";
    if (member(waits, "after_s"))
        pattern = "REPLAY. The mean wait goes from {before_s} before the change to {after_s} after it. The "
                  "record has {recorded_s}.";
    else if (member(total, "after"))
        pattern = "REPLAY. No job starts after the change.";
    page_add_paragraph(page, pattern, waits);
    add_count(page, member(total, "after"), "unfit_jobs",
              "{unfit_jobs:job} would no longer fit at all. The waits after are those of the rest.");
    add_count(page, member(total, "after"), "cut_jobs",
              "After the change, the time limits end {cut_jobs:job} early, and none is submitted again.");
}

static json_t *footing_of(const json_t *pool)
{
    json_t *row = json_copy((json_t *)pool);
    const char *source = member_is(pool, "capacity_source", "nodes")  ? "stored nodes"
                         : member_is(pool, "capacity_source", "peak") ? "peak use"
                                                                      : "nodes, in part peak use";
    json_object_set_new(row, "source", json_string(source));
    json_object_set_new(row, "mean_wait_share", member_ref(member(pool, "distance"), "mean_wait_ratio"));
    return row;
}

static void add_replay(GString *page, const json_t *replay)
{
    g_autoptr(json_t) rows = json_array();
    g_autoptr(json_t) footing = json_array();
    size_t index;
    const json_t *pool;
    json_array_foreach(member(replay, "pools"), index, pool) {
        sheet_add_scenarios(pool, rows);
        json_array_append_new(footing, footing_of(pool));
    }
    add_headline(page, member(replay, "total"));
    page_add_table(page, SCENARIOS, rows);
    page_add_table(page, FOOTING, footing);
    page_add_paragraph(
        page,
        "Compare after with before, not with the record: the replay is first come first served "
        "with backfill, and knows no priorities, users' limits, memory or outages. The further "
        "the last column is from 100%, the less it explains that pool's waits. Jobs with GPUs "
        "queue for those alone; the pool cpu serves the rest.",
        NULL);
    page_add_paragraph(page,
                       "It began with {running_at_start:job} running and {waiting_at_start} waiting, and "
                       "leaves out {never_started} that never started.",
                       replay);
    add_count(page, replay, "unknown_size", "It also leaves out {unknown_size:job} of unknown size.");
    add_count(page, replay, "unknown_limit",
              "For want of a time limit, it plans {unknown_limit:job} by the true run time.");
}

GString *whatif_prose(const json_t *answer)
{
    GString *page = g_string_new(NULL);
    page_add_paragraph(page, "What if, on the cluster {cluster} from {from} to {to}", answer);
    if (member(answer, "time_limit"))
        add_time_limit(page, member(answer, "time_limit"));
    if (member(answer, "replay"))
        add_replay(page, member(answer, "replay"));
    return g_string_truncate(page, page->len - 1);
}
