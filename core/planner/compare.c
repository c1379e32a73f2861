#include "core/planner/compare.h"

#include <string.h>

#include "core/base/text.h"
#include "core/parse/quantity.h"
#include "core/planner/script.h"
#include "core/planner/wording.h"

#define EXAMPLE "cpus=24,time=1-0,run=11:15:00;cpus=48,time=12:00:00,run=6:30:00"

// clang-format off
static const char *const COLUMNS[] = {
    "number", "rank", "-cluster", "partition", "wait_s", "-wait_p90_s", "basis", "run_s", "total_s", "total_p90_s",
    "cpu_hours", "gpu_hours", "-outlasts_limit", "-caveats", "-why_not", "-limit", "-request", "-sbatch", NULL};
// clang-format on

typedef struct {
    GHashTable *options;
    JobRequest request;
    gint64 run_s, wait_s; /* -1 if not given */
} Alternative;

static void alternative_clear(Alternative *alternative)
{
    g_clear_pointer(&alternative->options, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Alternative, alternative_clear)

static bool read_pair(const char *pair, GHashTable *options, GError **error)
{
    g_auto(GStrv) halves = g_strsplit(pair, "=", 2);
    const char *key = g_strstrip(halves[0]);
    if (!halves[1])
        return fail(error, ERROR_USAGE, "\"%s\" is no KEY=VALUE; an example is " EXAMPLE, pair);
    if (!g_strv_contains(REQUEST_OPTIONS, key) && strcmp(key, "run") != 0 && strcmp(key, "wait") != 0) {
        g_autofree char *known = g_strjoinv(", ", (char **)REQUEST_OPTIONS);
        return fail(error, ERROR_USAGE, "unknown key \"%s\"; use %s, run or wait", key, known);
    }
    return g_hash_table_insert(options, g_strdup(key), g_strdup(g_strstrip(halves[1]))) ||
           fail(error, ERROR_USAGE, "%s is given twice; keep one", key);
}

/* Slurm reads 13:55 as minutes and seconds, and people mean hours and minutes, so neither is taken. */
static bool read_duration(GHashTable *options, const char *name, gint64 *seconds, GError **error)
{
    const char *text = g_hash_table_lookup(options, name);
    gint64 milliseconds = 0;
    *seconds = -1;
    if (!text || !*text)
        return true;
    if (strcmp(text, "0") != 0 &&
        (strchr(text, ':') == strrchr(text, ':') || !quantity_parse_duration(text, &milliseconds) ||
         milliseconds / 1000 > G_MAXINT32))
        return fail(error, ERROR_USAGE, "%s: \"%s\" is no duration; use one such as 13:55:00 or 2-12:00:00",
                    name, text);
    *seconds = milliseconds / 1000;
    return true;
}

static bool alternative_read(const char *text, Alternative *alternative, GError **error)
{
    GHashTable *options = alternative->options =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(GStrv) pairs = text_split_list(text);
    for (char **pair = pairs; *pair; pair++)
        if (!read_pair(*pair, options, error))
            return false;
    return job_request_read(options, &alternative->request, error) &&
           read_duration(options, "run", &alternative->run_s, error) &&
           read_duration(options, "wait", &alternative->wait_s, error);
}

static json_t *sum_or_null(const json_t *seconds, gint64 more)
{
    return seconds && more >= 0 ? json_integer(json_integer_value(seconds) + more) : json_null();
}

static json_t *hours_or_null(gint64 units, gint64 seconds)
{
    return seconds < 0 ? json_null() : json_real((double)units * (double)seconds / HOUR_S);
}

static void set_place(json_t *row, const JobRequest *request, const Ranking *ranking)
{
    static const char *const OF_BEST[] = {"cluster", "partition", "caveats", "sbatch", "cpus", NULL};
    static const char *const OF_OBJECTION[] = {"why_not", "limit", NULL};
    const json_t *best = ranking_best(ranking),
                 *objection = best ? NULL : json_array_get(ranking->excluded, 0);
    members_copy(row, best, OF_BEST);
    members_copy(row, objection, OF_OBJECTION);
    if (best)
        return;
    g_autofree char *script = script_write(request, NULL);
    g_autoptr(json_t) nowhere = json_pack("{s:o, s:[], s:s}", "partition", json_text(request->partition),
                                          "caveats", "sbatch", script);
    json_object_update(row, nowhere);
    if (!objection)
        json_object_set_new(row, "why_not", json_string("no_partition"));
}

static json_t *judge(const Alternative *alternative, const Ranking *ranking, size_t number)
{
    const JobRequest *request = &alternative->request;
    const json_t *best = ranking_best(ranking);
    bool is_given = alternative->wait_s >= 0, outlasts = alternative->run_s > request->time_limit_s;
    gint64 run_s = alternative->run_s, cpus = member_int(best, "cpus", request->cpus);
    g_autoptr(json_t) wait = is_given ? json_integer(alternative->wait_s) : member_ref(best, "median_s");
    g_autoptr(json_t) bound = is_given ? json_null() : member_ref(best, "p90_s");
    json_t *row =
        json_pack("{s:I, s:n, s:o, s:O, s:O, s:o, s:o, s:o, s:o, s:b}", "number", (json_int_t)number, "rank",
                  "request", job_request_describe(request), "wait_s", wait, "wait_p90_s", bound, "basis",
                  is_given ? json_string("given") : member_ref(best, "basis"), "run_s",
                  run_s < 0 ? json_null() : json_integer(run_s), "cpu_hours", hours_or_null(cpus, run_s),
                  "gpu_hours", hours_or_null(request->gpus, run_s), "outlasts_limit", outlasts);
    json_object_set_new(row, "total_s", sum_or_null(member(row, "wait_s"), outlasts ? -1 : run_s));
    json_object_set_new(row, "total_p90_s", sum_or_null(member(row, "wait_p90_s"), outlasts ? -1 : run_s));
    set_place(row, request, ranking);
    return row;
}

/* Of two that end together, the cheaper is the better. */
static int compare_totals(const json_t *a, const json_t *b)
{
    static const char *const FIGURES[] = {"total_s", "gpu_hours", "cpu_hours"};
    int order = 0;
    for (size_t i = 0; !order && i < G_N_ELEMENTS(FIGURES); i++)
        order = member_compare(a, b, FIGURES[i]);
    return order;
}

static void set_ranks(json_t *rows)
{
    g_autoptr(json_t) sorted = json_copy(rows);
    json_sort(sorted, compare_totals);
    json_int_t rank = 0;
    size_t index;
    json_t *row;
    json_array_foreach(sorted, index, row)
        if (member(row, "total_s"))
            json_object_set_new(row, "rank", json_integer(++rank));
}

static void explain(json_t *rows, Table *table)
{
    g_autoptr(json_t) notes = json_object();
    const json_t *winner = NULL;
    size_t index;
    json_t *row;
    json_array_foreach(rows, index, row) {
        g_autofree char *subject = g_strdup_printf("%zu", index + 1);
        wording_note_row(notes, subject, row);
        json_object_del(row, "cpus");
        if (member_is_true(row, "outlasts_limit"))
            wording_add_note(notes, subject, "the run is longer than the time limit, so Slurm would end it");
        winner = member_int(row, "rank", 0) == 1 ? row : winner;
    }
    wording_add_footnotes(table, "Number ", notes);
    if (!winner)
        return;
    table_add_footnote(table, "The soonest result is from number %" G_GINT64_FORMAT ":",
                       member_int(winner, "number", 0));
    g_auto(GStrv) lines = g_strsplit(member_text(winner, "sbatch"), "\n", -1);
    for (char **line = lines; *line && **line; line++)
        table_add_footnote(table, "%s", *line);
}

static bool add_row(Planner *planner, const char *text, json_t *rows, GError **error)
{
    size_t number = json_array_size(rows) + 1;
    g_auto(Alternative) alternative = {0};
    g_auto(Ranking) ranking = {0};
    if (number > MOST_ALTERNATIVES)
        return fail(error, ERROR_USAGE, "compare: it takes at most %d alternatives", MOST_ALTERNATIVES);
    if (!alternative_read(text, &alternative, error)) {
        g_prefix_error(error, "compare: alternative %zu: ", number);
        return false;
    }
    return planner_rank(planner, &alternative.request, &ranking, error) &&
           json_array_append_new(rows, judge(&alternative, &ranking, number)) == 0;
}

bool compare_tabulate(const QueuesContext *context, const char *alternatives, Table *table, GError **error)
{
    g_auto(Planner) planner = {0};
    g_auto(GStrv) texts = g_strsplit(alternatives ? alternatives : "", ";", -1);
    g_autoptr(json_t) rows = json_array();
    if (!planner_open(&planner, context, error))
        return false;
    for (char **text = texts; *text; text++)
        if (*g_strstrip(*text) && !add_row(&planner, *text, rows, error))
            return false;
    if (!json_array_size(rows))
        return fail(error, ERROR_USAGE, "compare: give the alternatives, such as " EXAMPLE);
    set_ranks(rows);
    explain(rows, table);
    table_add_columns(table, COLUMNS);
    table_add_rows(table, rows);
    planner_describe_sources(&planner, table);
    return true;
}
