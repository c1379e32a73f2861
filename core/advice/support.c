#include "core/advice/support.h"

#include <string.h>

/* Fewer, under whatever names, are part of anybody's work. */
enum { LEAST_FAST_FAILURES = 20 };

enum { WASTE, SHORT_JOBS, FAST_FAILURES, LISTS };
static const char *const LIST_NAMES[LISTS] = {"waste", "short_jobs", "fast_failures"};

typedef struct {
    const char *user;
    double amounts[LISTS], jobs, findings;
    const json_t *first_finding;
} Counts;

static Counts *counts_of(GHashTable *users, const char *user)
{
    Counts *counts = g_hash_table_lookup(users, user);
    if (!counts) {
        counts = g_new(Counts, 1);
        *counts = (Counts){.user = user};
        g_hash_table_insert(users, (char *)user, counts);
    }
    return counts;
}

static void count_run(const Adviser *adviser, const Sample *run, Counts *counts)
{
    double elapsed = (double)run->elapsed_s;
    counts->jobs++;
    counts->amounts[SHORT_JOBS] +=
        run->outcome == OUTCOME_COMPLETED && elapsed < adviser->tunings[RULE_SHORT_JOBS].threshold;
    counts->amounts[FAST_FAILURES] += run->outcome == OUTCOME_FAILED &&
                                      elapsed < adviser->tunings[RULE_FAST_FAILURES].threshold &&
                                      run->purpose != PURPOSE_DEBUGGING;
}

static int largest_first(const json_t *a, const json_t *b)
{
    int order = member_compare(b, a, "amount");
    return order ? order : strcmp(member_text(a, "user"), member_text(b, "user"));
}

static void append_list(json_t *all, GHashTable *users, int list, double least, size_t most)
{
    g_autoptr(json_t) rows = json_array();
    GHashTableIter each;
    g_hash_table_iter_init(&each, users);
    for (const Counts *counts; g_hash_table_iter_next(&each, NULL, (void **)&counts);) {
        double amount = counts->amounts[list];
        if (amount > 0 && amount >= least)
            json_array_append_new(
                rows, json_pack("{s:s, s:o, s:I, s:o, s:o, s:o}", "list", LIST_NAMES[list], "user",
                                json_text(counts->user), "amount", (json_int_t)(amount + 0.5), "jobs",
                                json_amount(counts->jobs), "findings", json_amount(counts->findings),
                                "first_finding", member_ref(counts->first_finding, "title")));
    }
    json_sort(rows, largest_first);
    json_truncate(rows, most);
    json_array_extend(all, rows);
}

json_t *support_list(const Adviser *adviser, const json_t *findings, size_t most)
{
    g_autoptr(GHashTable) users = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    Runs runs = families_runs(&adviser->families);
    Counts *current = NULL;
    EACH_RUN(run, runs) {
        if (!current || current->user != run->family->user)
            current = counts_of(users, run->family->user);
        count_run(adviser, run, current);
    }
    size_t index;
    const json_t *finding;
    json_array_foreach(findings, index, finding) {
        Counts *counts = counts_of(users, member_text(finding, "user"));
        if (counts->findings++ == 0)
            counts->first_finding = finding;
        counts->amounts[WASTE] += member_number(finding, "score");
    }
    json_t *rows = json_array();
    append_list(rows, users, WASTE, 1, most);
    if (adviser->tunings[RULE_SHORT_JOBS].runs)
        append_list(rows, users, SHORT_JOBS, (double)adviser->tunings[RULE_SHORT_JOBS].runs, most);
    if (adviser->tunings[RULE_FAST_FAILURES].runs)
        append_list(rows, users, FAST_FAILURES, LEAST_FAST_FAILURES, most);
    return rows;
}
