#include "core/report/scenarios.h"

#include "core/base/number.h"
#include "core/parse/site_sheet.h"
#include "core/report/section.h"
#include "core/storage/prospects.h"
#include "core/whatif/proposal.h"
#include "core/whatif/whatif.h"

enum { NAME, TITLE, TIME_LIMIT, GPUS, CPUS, CLUSTER, FILESYSTEM, ADD, GROWTH, REQUIRED = TITLE };
static const char *const COLUMNS[] = {[NAME] = "name",
                                      [TITLE] = "title",
                                      [TIME_LIMIT] = "time_limit",
                                      [GPUS] = "gpus",
                                      [CPUS] = "cpus",
                                      [CLUSTER] = "cluster",
                                      [FILESYSTEM] = "filesystem",
                                      [ADD] = "add",
                                      [GROWTH] = "growth",
                                      NULL};

/* Each may replay the whole period twice. */
enum { MOST_SCENARIOS = 10 };

#define LIMIT_FIGURES                                                                                        \
    "jobs ran_longer_jobs ran_longer_share ran_longer_users asked_longer_jobs ran_longer_cpu_share "         \
    "beyond_cpu_hours "                                                                                      \
    "beyond_cpu_share"

typedef struct {
    Draft *draft;
    const char *const *cells;
    char *prefix;  /* whatif.NAME */
    json_t *found; /* its values, without the prefix */
} Scenario;

static void show(const Scenario *scenario, const char *kind, const char *columns, const json_t *rows)
{
    Draft *draft = scenario->draft;
    g_autofree char *name = g_strconcat(scenario->prefix, ".", kind, NULL),
                    *key = g_strconcat("whatif.table.", kind, NULL);
    exhibit_add_titled(draft, name, voice_say(draft->voice, key, scenario->found), columns, rows);
    exhibit_show_table(draft, name, 0);
}

static void show_limits(const Scenario *scenario, const json_t *effect)
{
    row_copy(scenario->found, "", member(effect, "total"), LIMIT_FIGURES);
    draft_say_of(scenario->draft, "whatif.limits", scenario->found);
    show(scenario, "limits",
         "partition new_limit_s jobs ran_longer_jobs ran_longer_users asked_longer_jobs beyond_cpu_hours",
         member(effect, "partitions"));
}

static void copy_replay(json_t *row, const json_t *pool)
{
    row_copy(row, "recorded_", member(pool, "recorded"), "mean_wait_s");
    row_copy(row, "before_", member(pool, "before"), "capacity mean_wait_s p90_wait_s");
    row_copy(row, "after_", member(pool, "after"), "capacity mean_wait_s p90_wait_s unfit_jobs");
}

static void show_replay(const Scenario *scenario, const json_t *replay)
{
    copy_replay(scenario->found, member(replay, "total"));
    json_object_del(scenario->found, "before_capacity");
    json_object_del(scenario->found, "after_capacity");
    draft_say_of(scenario->draft, "whatif.replay", scenario->found);
    if (member_number(scenario->found, "after_unfit_jobs") > 0)
        draft_say_of(scenario->draft, "whatif.unfit", scenario->found);
    json_t *pool;
    list_foreach(member(replay, "pools"), pool)
        copy_replay(pool, pool);
    show(scenario, "replay",
         "pool before_capacity after_capacity recorded_mean_wait_s before_mean_wait_s after_mean_wait_s",
         member(replay, "pools"));
}

static bool try_jobs(const Scenario *scenario, GError **error)
{
    Draft *draft = scenario->draft;
    const char *const *cells = scenario->cells;
    WhatIfQuestion question = {cells[TIME_LIMIT], cells[GPUS], .users = 1};
    if (cells[CPUS] && !number_parse_count(cells[CPUS], MARK_UNKNOWN, &question.cpus, error))
        return false;
    Filter filter = draft->selection.filter;
    g_autofree char *cluster = cells[CLUSTER] ? g_ascii_strdown(cells[CLUSTER], -1) : NULL;
    bool applies = draft_has_jobs(draft) && (!cluster || !filter.names[KEY_CLUSTER] ||
                                             g_str_equal(cluster, filter.names[KEY_CLUSTER]));
    filter.names[KEY_CLUSTER] = cluster ? cluster : filter.names[KEY_CLUSTER];
    question.cpus = MIN(question.cpus, PROPOSAL_MOST_UNITS);
    g_autoptr(Selection) selection =
        selection_new(draft->selection.db, draft->selection.scope, &filter, SHOWS_PEOPLE, error);
    const json_t *answer =
        selection && applies ? draft_load(draft, whatif_answer(selection, &question, error)) : NULL;
    if (answer)
        draft_say_of(draft, "whatif.title", scenario->found);
    if (cells[TIME_LIMIT])
        show_limits(scenario, member(answer, "time_limit"));
    if (cells[GPUS] || cells[CPUS])
        show_replay(scenario, member(answer, "replay"));
    return selection && (answer || !applies);
}

static bool try_storage(const Scenario *scenario, GError **error)
{
    Draft *draft = scenario->draft;
    const char *const *cells = scenario->cells;
    if (!cells[FILESYSTEM])
        return fail(error, ERROR_INPUT, "add and growth need a filesystem");
    g_autoptr(Holdings) holdings = holdings_new(draft->selection.db, draft->context.settings,
                                                draft->selection.scope, cells[FILESYSTEM], error);
    Selection past = selection_up_to_end(&draft->selection);
    past.filter.period.to = draft->frame.reach;
    g_autoptr(Table) table = table_new(FORMAT_JSON);
    if (!holdings ||
        !prospects_tabulate(holdings, &past, &(ProspectQuestion){.growth = cells[GROWTH], .add = cells[ADD]},
                            table, error))
        return false;
    g_autoptr(GString) text = table_finish(table);
    const json_t *rows = member(draft_load(draft, json_loads(text->str, 0, NULL)), "rows");
    const json_t *near = json_array_get(rows, 0), *full = json_array_get(rows, 1);
    near = member(near, "enlarged") ? member(near, "enlarged") : near;
    json_t *found = scenario->found;
    row_copy(found, "", full, "filesystem");
    full = member(full, "enlarged") ? member(full, "enlarged") : full;
    json_object_set_new(found, "capacity_bytes", member_ref(full, "capacity"));
    json_object_set_new(found, "near_full_on", member_ref(near, "date"));
    json_object_set_new(found, "full_on", member_ref(full, "date"));
    json_object_set_new(found, "years",
                        member(full, "months") ? json_real(member_number(full, "months") / 12) : json_null());
    if (member(full, "date") || member_is(full, "state", "distant")) {
        draft_say_of(draft, "whatif.title", found);
        draft_say_of(draft, member(full, "date") ? "whatif.storage" : "whatif.storage_lasts", found);
        draft_say_of(draft, "whatif.storage_near", found);
    }
    return true;
}

static bool try_row(Draft *draft, const SheetRow *row, GError **error)
{
    const char *const *cells = row->cells;
    bool of_jobs = cells[TIME_LIMIT] || cells[GPUS] || cells[CPUS], of_storage = cells[ADD] || cells[GROWTH];
    if (!cells[NAME] || !g_regex_match_simple("^[A-Za-z0-9_-]+$", cells[NAME], 0, 0))
        return fail(error, ERROR_INPUT,
                    "it needs a name of letters, digits, - and _, by which prose can cite it");
    if (of_jobs == of_storage)
        return fail(error, ERROR_INPUT, "give either time_limit, gpus or cpus, or else add or growth");
    g_autofree char *lower = g_ascii_strdown(cells[NAME], -1), *prefix = g_strconcat("whatif.", lower, NULL);
    g_autofree char *title = g_strconcat(prefix, ".title", NULL);
    if (member(draft->values, title))
        return fail(error, ERROR_INPUT, "another row is called %s too", cells[NAME]);
    g_autoptr(json_t) found =
        json_pack("{s:o}", "title", json_text(cells[TITLE] ? cells[TITLE] : cells[NAME]));
    if (!(of_jobs ? try_jobs : try_storage)(&(Scenario){draft, cells, prefix, found}, error))
        return false;
    draft_end(draft);
    const char *name;
    json_t *value;
    json_object_foreach(found, name, value) {
        g_autofree char *whole = g_strconcat(prefix, ".", name, NULL);
        json_object_set(draft->values, whole, value);
    }
    return true;
}

void scenarios_write(Draft *draft)
{
    g_autofree char *file = site_folder_file(&draft->folder, SCENARIOS_FILE);
    g_autoptr(json_t) problems = json_array();
    g_autoptr(Sheet) sheet = site_sheet_read(draft->context.settings, file,
                                             &(SheetLayout){COLUMNS, .required = REQUIRED}, problems);
    if (sheet && sheet->rows->len > MOST_SCENARIOS)
        error_set(draft_error(draft), ERROR_INPUT, "%s: it passes the limit of %d rows", file,
                  MOST_SCENARIOS);
    for (guint i = 0; sheet && !draft->failure && i < sheet->rows->len; i++) {
        g_autoptr(GError) cause = NULL;
        if (!try_row(draft, sheet_row(sheet, i), &cause))
            site_sheet_reject(problems, file, sheet_row(sheet, i), cause);
    }
    draft_accepts(draft, problems);
}
