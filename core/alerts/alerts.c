#include "core/alerts/alerts.h"

#include "core/base/cell.h"
#include "core/parse/site_sheet.h"

static const char *const COLUMNS[] = {"of",      "filesystem", "group",    "user",      "holder",
                                      "measure", "used",       "capacity", "threshold", "passed",
                                      "date",    "earliest",   "latest",   "as_of",     NULL};

/* What is full is past 80% too, which then goes without saying. */
static bool is_implied(const json_t *row)
{
    return member_number(row, "threshold") < 1 &&
           member_number(row, "used") >= member_number(row, "capacity");
}

/* A mail reads better as sentences than as a table too wide for it. */
static void tell(const json_t *row, Day today, Table *table)
{
    const char *who = member(row, "user")     ? "user {user}"
                      : member(row, "group")  ? "group {group}"
                      : member(row, "holder") ? "{holder}"
                                              : "";
    bool is_apart = (member(row, "user") || member(row, "group")) && member(row, "holder") &&
                    !member_is(row, "holder", member_text(row, "group"));
    const char *where = !member(row, "filesystem") ? ", budget" : *who ? " on {filesystem}" : "{filesystem}";
    const char *when = member_is_true(row, "passed")         ? "has passed {threshold}"
                       : watch_is_due(row, today - 1, false) ? "was due to reach {threshold} on {date}"
                       : !member(row, "date")                ? "may reach {threshold} by {earliest}"
                       : !member(row, "earliest")            ? "will reach {threshold} on {date}"
                       : !member(row, "latest")
                           ? "will reach {threshold} about {date} (not before {earliest})"
                           : "will reach {threshold} about {date} ({earliest} to {latest})";
    g_autofree char *pattern = g_strconcat(who, is_apart ? " ({holder})" : "", where, ", {measure}: ", when,
                                           "; {~used} of {~capacity} on {as_of}", NULL);
    g_autofree char *text = cell_fill(pattern, row);
    table_add_footnote(table, "%s", text);
}

bool alerts_tabulate(const GroupsContext *context, const Selection *selection, const AlertQuestion *question,
                     Table *table, GError **error)
{
    const Period *period = &selection->filter.period;
    Day until = (period->has_to ? period->to : context->today) + question->days;
    g_autoptr(json_t) watched = watch_list(context, selection, until, error);
    if (!watched)
        return false;
    g_autoptr(json_t) rows = json_array();
    size_t index;
    json_t *row;
    json_array_foreach(watched, index, row)
        if (watch_is_due(row, until, question->at_worst) && !is_implied(row) &&
            !(question->hides_passed && member_is_true(row, "passed")))
            json_array_append(rows, row);
    if (table_format(table) == FORMAT_TABLE) {
        json_array_foreach(rows, index, row)
            tell(row, until - question->days, table);
    } else {
        table_add_columns(table, COLUMNS);
        table_add_rows(table, rows);
    }
    table_set(table, "until", json_string(day_format(until).text));
    /* A budget that cannot be read would otherwise pass for one that is safe. */
    site_sheet_note(context->holdings->problems, table);
    return true;
}
