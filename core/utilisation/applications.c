#include "core/utilisation/applications.h"

#include <string.h>

#include "core/import/number_list.h"
#include "core/utilisation/application_rules.h"

typedef struct {
    gint64 jobs, cpu_ms, gpu_ms;
    bool knows_gpus;
    GHashTable *users;
} Use;

typedef struct {
    const ApplicationRules *rules;
    Use *uses; /* for each application, and then for the rest */
} Tally;

static bool next_plain_user(const guint8 **at, const guint8 *end, gint32 *user)
{
    if (*at == end)
        return false;
    memcpy(user, *at, sizeof *user);
    *user = GINT32_FROM_BE(*user);
    *at += sizeof *user;
    return true;
}

static void add_row(Tally *tally, const Rows *rows, int row, bool is_packed)
{
    enum { NAME, USERS, JOBS, CPU_MS, GPU_MS };
    Use *use = &tally->uses[application_rules_match(tally->rules, rows_text(rows, row, NAME))];
    use->jobs += rows_int(rows, row, JOBS, 0);
    use->cpu_ms += rows_int(rows, row, CPU_MS, 0);
    use->gpu_ms += rows_int(rows, row, GPU_MS, 0);
    use->knows_gpus |= rows_text(rows, row, GPU_MS) != NULL;
    if (!use->users)
        use->users = g_hash_table_new(NULL, NULL);
    const guint8 *end, *at = rows_data(rows, row, USERS, &end);
    for (gint32 user, last = -1; (is_packed ? number_list_next : next_plain_user)(&at, end, &user);
         last = user)
        if (user != last)
            g_hash_table_add(use->users, GINT_TO_POINTER(user)); /* NOLINT(performance-no-int-to-ptr) */
}

static bool add_period(Tally *tally, const Selection *whole, Period period, bool by_months, GError **error)
{
    if (period.has_from && period.has_to && period.from > period.to)
        return true;
    Selection selection = *whole;
    selection.filter.period = period;
    g_autoptr(Query) query = query_new(by_months ? "applications_months" : "applications");
    if (by_months)
        selection_of_days(&selection, query);
    else if (!selection_of_runs(&selection, query, error))
        return false;
    g_autoptr(Rows) rows = query_binary_rows(query, selection.db, error);
    for (int row = 0; rows && row < rows_count(rows); row++)
        add_row(tally, rows, row, by_months);
    return rows != NULL;
}

/* Whole months of whole clusters are summed already. The rest is read from the runs. */
static bool add_selection(Tally *tally, const Selection *selection, GError **error)
{
    Period all = selection->filter.period, months = all;
    months.from = all.has_from ? day_first_after(all.from - 1, SPAN_MONTH) : 0;
    months.to = all.has_to ? day_first_of(all.to + 1, SPAN_MONTH) - 1 : 0;
    if (!selection_is_of_clusters(selection) || (all.has_from && all.has_to && months.from > months.to))
        return add_period(tally, selection, all, false, error);
    return add_period(tally, selection, months, true, error) &&
           (!all.has_from ||
            add_period(tally, selection, (Period){true, true, all.from, months.from - 1}, false, error)) &&
           (!all.has_to ||
            add_period(tally, selection, (Period){true, true, months.to + 1, all.to}, false, error));
}

static json_t *describe(const char *application, const Use *use)
{
    double hour_ms = HOUR_S * 1000;
    return json_pack("{s:o, s:I, s:f, s:o, s:i}", "application", json_text(application), "jobs",
                     (json_int_t)use->jobs, "cpu_hours", (double)use->cpu_ms / hour_ms, "gpu_hours",
                     use->knows_gpus ? json_real((double)use->gpu_ms / hour_ms) : json_null(), "users",
                     (int)g_hash_table_size(use->users));
}

static int compare_uses(const json_t *a, const json_t *b)
{
    if (!member(a, "application") != !member(b, "application"))
        return member(a, "application") ? -1 : 1;
    return member_compare(b, a, "cpu_hours");
}

json_t *applications_list(const Settings *settings, const Selection *selection, json_t *problems,
                          GError **error)
{
    g_autoptr(ApplicationRules) rules = application_rules_read(settings, problems);
    if (!rules)
        return json_null();
    guint count = application_rules_count(rules);
    g_autofree Use *uses = g_new0(Use, count + 1);
    bool is_read = add_selection(&(Tally){rules, uses}, selection, error);
    g_autoptr(json_t) list = json_array();
    for (guint i = 0; i <= count; i++) {
        if (!uses[i].users)
            continue;
        json_array_append_new(list, describe(application_rules_name(rules, i), &uses[i]));
        g_hash_table_unref(uses[i].users);
    }
    json_sort(list, compare_uses);
    return is_read ? g_steal_pointer(&list) : NULL;
}

void applications_check_file(const Settings *settings, json_t *problems)
{
    ApplicationRules *rules = application_rules_read(settings, problems);
    g_clear_pointer(&rules, application_rules_free);
}
