#include "core/advice/tuning.h"

#include <string.h>

#include "core/base/number.h"
#include "core/base/text.h"
#include "core/parse/site_sheet.h"

enum { RULE, THRESHOLD, RUNS };
static const char *const COLUMNS[] = {"rule", "threshold", "runs", NULL};
static const char *const UNITS[] = {
    [UNIT_PERCENT] = "percent", [UNIT_SECONDS] = "seconds", [UNIT_BYTES] = "bytes"};

static bool find_rule(const char *name, RuleId *id, GError **error)
{
    const char *names[RULE_COUNT + 1] = {0};
    for (*id = 0; *id < RULE_COUNT; ++*id) {
        names[*id] = RULES[*id].name;
        if (name && text_is_heading(name, RULES[*id].name))
            return true;
    }
    return fail(error, ERROR_INPUT, "there is no rule \"%s\"; the nearest is %s", name ? name : "",
                text_nearest(name ? name : "", names));
}

/* 0.5 could be a half or half of a per cent, so a share has to have its sign. */
static bool read_percentage(const char *text, double *share, GError **error)
{
    g_autofree char *number = g_strchomp(g_strndup(text, strcspn(text, "%")));
    if (!g_str_has_suffix(text, "%") || !number_parse(number, MARK_UNKNOWN, share, NULL) || *share <= 0 ||
        *share > 100)
        return fail(error, ERROR_INPUT,
                    "\"%s\" is no percentage above 0%% and up to 100%%; write one such as 40%%, or off",
                    text);
    *share /= 100;
    return true;
}

static bool read_threshold(Unit unit, const char *text, double *threshold, GError **error)
{
    gint64 amount = 0;
    if (unit == UNIT_PERCENT)
        return read_percentage(text, threshold, error);
    bool is_read = unit == UNIT_BYTES ? number_parse_size(text, MARK_UNKNOWN, &amount, NULL)
                                      : number_parse_count(text, MARK_UNKNOWN, &amount, NULL);
    *threshold = (double)amount;
    return (is_read && amount <= G_MAXINT32) ||
           fail(error, ERROR_INPUT, "\"%s\" is no number of %s; write one, or off", text, UNITS[unit]);
}

static bool read_row(const SheetRow *row, Tuning *tunings, bool *seen, GError **error)
{
    RuleId id;
    if (!find_rule(row->cells[RULE], &id, error))
        return false;
    if (seen[id])
        return fail(error, ERROR_INPUT, "%s has a row already; keep one", RULES[id].name);
    Tuning tuning = tunings[id];
    const char *threshold = row->cells[THRESHOLD], *runs = row->cells[RUNS];
    bool is_off = threshold && g_ascii_strcasecmp(threshold, "off") == 0;
    if (threshold && !is_off && !read_threshold(RULES[id].unit, threshold, &tuning.threshold, error))
        return false;
    if (runs && !(number_parse_count(runs, MARK_UNKNOWN, &tuning.runs, NULL) && tuning.runs > 0))
        return fail(error, ERROR_INPUT, "\"%s\" is no number of runs; write one from 1 up", runs);
    tuning.runs = is_off ? 0 : tuning.runs;
    tunings[id] = tuning;
    return seen[id] = true;
}

void tuning_read(const Settings *settings, Tuning *tunings, json_t *problems)
{
    bool seen[RULE_COUNT] = {false};
    for (RuleId id = 0; id < RULE_COUNT; id++)
        tunings[id] = RULES[id].usual;
    g_autoptr(Sheet) sheet =
        site_sheet_read(settings, TUNING_FILE, &(SheetLayout){.columns = COLUMNS, .required = 2}, problems);
    for (guint i = 0; sheet && i < sheet->rows->len; i++) {
        g_autoptr(GError) cause = NULL;
        if (!read_row(sheet_row(sheet, i), tunings, seen, &cause))
            site_sheet_reject(problems, TUNING_FILE, sheet_row(sheet, i), cause);
    }
}

json_t *tuning_describe(const Tuning *tunings)
{
    json_t *list = json_array();
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = &RULES[id];
        json_array_append_new(list, json_pack("{s:s, s:b, s:f, s:s, s:o, s:s}", "rule", rule->name, "on",
                                              tunings[id].runs > 0, "value",
                                              tunings[id].threshold * (rule->unit == UNIT_PERCENT ? 100 : 1),
                                              "unit", UNITS[rule->unit], "runs",
                                              tunings[id].runs ? json_integer(tunings[id].runs) : json_null(),
                                              "guide", rule->guide));
    }
    return list;
}
