#include "core/utilisation/answer.h"

#include "core/parse/site_sheet.h"
#include "core/usage/usage.h"
#include "core/utilisation/applications.h"
#include "core/utilisation/events.h"
#include "core/utilisation/queue_shares.h"
#include "core/utilisation/utilisation.h"

#define COLUMNS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define FIGURES_OF(unit)                                                                                     \
    "-" unit "_capacity_hours", "-" unit "_maintenance_hours", unit "_job_hours",                            \
        "-" unit "_reserved_hours", unit "_utilisation"

/* Only admins can mend a site file, so only they hear of its faults. */
static void set_problems(const Selection *selection, Table *table, json_t *problems)
{
    if (!selection->scope->admin)
        json_array_clear(problems);
    site_sheet_note(problems, table);
    table_set(table, "problems", json_incref(problems));
}

static bool add_steps(Table *table, const json_t *sets, const char *step, GError **error)
{
    table_add_columns(table, COLUMNS("cluster", "set", step, FIGURES_OF("cpu"), FIGURES_OF("gpu")));
    size_t index, place, rows = 0;
    json_t *set, *figures;
    json_array_foreach(sets, index, set) {
        if ((rows += json_array_size(member(set, "steps"))) > USAGE_ROW_LIMIT)
            return fail(error, ERROR_LIMIT, "the answer passes the limit of %d rows; take a longer step",
                        USAGE_ROW_LIMIT);
        json_array_foreach(member(set, "steps"), place, figures) {
            json_t *row = json_object();
            members_copy(row, set, COLUMNS("cluster", "set"));
            json_object_update(row, figures);
            table_add_row(table, row);
        }
    }
    return true;
}

static void note_doubts(Table *table, const json_t *set)
{
    const char *cluster = member_text(set, "cluster");
    if (member(set, "set"))
        return;
    if (member(set, "counted_from"))
        table_add_footnote(table, "%s: both nodes and jobs are known from %s to %s", cluster,
                           member_text(set, "counted_from"), member_text(set, "counted_to"));
    else
        table_add_footnote(table, "%s: no job is known of the days on which its nodes are", cluster);
    if (member_number(set, "unplaced_cpu_hours") >= 1)
        table_add_footnote(table, "%s: %.0f CPU hours are in no set, since their nodes are unknown", cluster,
                           member_number(set, "unplaced_cpu_hours"));
}

static bool tabulate_sets(const Settings *settings, const Selection *selection, KeyList by, Table *table,
                          json_t *problems, GError **error)
{
    g_autoptr(json_t) sets =
        utilisation_list(settings, selection, by.count ? by.items[0] : KEY_YEAR, problems, error);
    if (!sets || (by.count && !add_steps(table, sets, KEY_NAMES[by.items[0]], error)))
        return false;
    size_t index;
    json_t *set;
    json_array_foreach(sets, index, set) {
        json_object_del(set, "steps");
        note_doubts(table, set);
    }
    if (json_array_size(sets) == 0)
        table_add_footnote(
            table, "No nodes are known for this period; list them in inventory.csv, in [site] content");
    if (by.count) {
        table_set(table, "sets", json_incref(sets));
        return true;
    }
    table_add_columns(table, COLUMNS("cluster", "set", "access", "-owner", "-description", "nodes", "cpus",
                                     "gpus", "-first_day", "-last_day", "-counted_from", "-counted_to",
                                     FIGURES_OF("cpu"), FIGURES_OF("gpu"), "-unplaced_cpu_hours"));
    table_add_rows(table, sets);
    return true;
}

bool utilisation_tabulate(const Settings *settings, const Selection *selection,
                          const UtilisationQuestion *question, Table *table, GError **error)
{
    /* A dedicated set's figures are one group's. */
    if (!selection->scope->admin)
        return fail(error, ERROR_FORBIDDEN, "only admins may see utilisation");
    g_autoptr(json_t) problems = json_array();
    g_autoptr(json_t) shares = NULL;
    if ((question->shows_partitions || question->includes_partitions) &&
        !(shares = queue_shares_list(selection, error)))
        return false;
    if (question->shows_partitions) {
        table_add_columns(table, COLUMNS("partition", "cpu_hours", "cpu_share", "gpu_hours", "jobs_started",
                                         "mean_wait_s", "users", "users_with_access"));
        table_add_rows(table, shares);
    } else if (!tabulate_sets(settings, selection, question->by, table, problems, error)) {
        return false;
    }
    if (question->includes_partitions)
        table_set(table, "partitions", json_incref(shares));
    set_problems(selection, table, problems);
    selection_note_unknown_names(selection, table);
    return true;
}

bool applications_tabulate(const Settings *settings, const Selection *selection, Table *table, GError **error)
{
    g_autoptr(json_t) problems = json_array();
    g_autoptr(json_t) list = applications_list(settings, selection, problems, error);
    if (!list)
        return false;
    table_add_columns(table, COLUMNS("application", "jobs", "cpu_hours", "gpu_hours", "users"));
    table_add_rows(table, list);
    table_set(table, "has_rules", json_boolean(json_is_array(list)));
    table_add_footnote(table,
                       json_is_array(list)
                           ? "Told from the names of jobs by the site's rules; - is what no rule matches"
                           : "The site has no rules; an admin can write applications.csv, in [site] content");
    set_problems(selection, table, problems);
    selection_note_unknown_names(selection, table);
    return true;
}

void events_tabulate(const Settings *settings, const Selection *selection, const char *language, Table *table)
{
    g_autoptr(json_t) problems = json_array();
    g_autoptr(json_t) events = events_list(settings, &selection->filter.period,
                                           selection->filter.names[KEY_CLUSTER], language, problems);
    table_add_columns(table, COLUMNS("day", "until", "kind", "cluster", "title"));
    table_add_rows(table, events);
    set_problems(selection, table, problems);
}
