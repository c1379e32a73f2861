#include "core/storage/prospects.h"

#include <string.h>

#include "core/base/number.h"
#include "core/base/text.h"

/* No real store grows a hundredfold in a year, so such a figure is a slip. */
enum { MOST_GROWTH_PERCENT = 10000, UNDATED = -1 };

static const char *const MODELS[] = {
    [MODEL_AUTO] = "auto", [MODEL_LINEAR] = "linear", [MODEL_COMPOUND] = "compound", NULL};

static const char *const COLUMNS[] = {
    "filesystem", "measure",      "-as_of",    "~used",       "~capacity",        "~growth_per_month",
    "model",      "-window_days", "threshold", "state",       "-passed",          "date",
    "earliest",   "latest",       "-months",   "-past_error", "-past_error_days", NULL};

static bool parse_growth(const char *text, double *growth, GError **error)
{
    g_autofree char *number = g_strstrip(g_strndup(text, strcspn(text, "%")));
    bool shrinks = *number == '-';
    if (!g_str_has_suffix(text, "%") ||
        !number_parse(number + (shrinks || *number == '+'), MARK_UNKNOWN, growth, NULL) ||
        *growth >= (shrinks ? 100 : MOST_GROWTH_PERCENT))
        return fail(error, ERROR_USAGE, "growth: \"%s\" is not a yearly growth such as 40%%", text);
    *growth /= shrinks ? -100 : 100;
    return true;
}

static bool parse_addition(char *text, bool alone, GArray *const *additions, GError **error)
{
    Addition addition = {.day = UNDATED};
    char *date = strchr(text, '@');
    if (date)
        *date++ = '\0';
    if (date && !period_parse_day("add", g_strstrip(date), &addition.day, error))
        return false;
    Measure measure = g_str_has_suffix(g_strstrip(text), "files") ? MEASURE_FILES : MEASURE_BYTES;
    if (measure == MEASURE_FILES)
        text[strlen(text) - strlen("files")] = '\0';
    else if (!alone && !text[strspn(text, "0123456789")])
        return fail(error, ERROR_USAGE, "add: \"%s\" has no unit; commas part additions, so write 1.4PB",
                    text);
    gint64 amount;
    g_autoptr(GError) cause = NULL;
    if (!(measure == MEASURE_FILES ? number_parse_count : number_parse_size)(g_strstrip(text), MARK_POINT,
                                                                             &amount, &cause))
        return fail(error, ERROR_USAGE, "add: %s", cause->message);
    addition.amount = (double)amount;
    g_array_append_val(additions[measure], addition);
    return true;
}

static bool parse_question(const ProspectQuestion *question, Assumptions *assumptions,
                           GArray *const *additions, GError **error)
{
    int model = MODEL_AUTO;
    if (question->model && !text_choose("model", question->model, MODELS, &model, error))
        return false;
    if (question->growth && model == MODEL_LINEAR)
        return fail(error, ERROR_USAGE, "growth is compound, so it cannot go with the linear model");
    *assumptions = (Assumptions){.model = model, .has_growth = question->growth != NULL};
    if (question->growth && !parse_growth(question->growth, &assumptions->yearly_growth, error))
        return false;
    g_auto(GStrv) items = text_split_list(question->add);
    for (char **item = items; *item; item++)
        if (!parse_addition(*item, !items[1], additions, error))
            return false;
    return true;
}

static void note(Table *table, const json_t *row)
{
    const char *filesystem = member_text(row, "filesystem"), *measure = member_text(row, "measure");
    const char *state = member_text(row, "state");
    if (strcmp(state, "no_capacity") == 0)
        table_add_footnote(table, "%s, %s: no capacity or limit is known, so there is no date", filesystem,
                           measure);
    else if (!member(row, "model"))
        table_add_footnote(table,
                           "%s, %s: too little history for a date; --growth 40%% needs only one snapshot",
                           filesystem, measure);
    else if (member(row, "past_error"))
        table_add_footnote(
            table,
            "%s, %s: from the %d days up to %s. On its past, looking %d days ahead, this was off by %.1f%%",
            filesystem, measure, (int)member_int(row, "window_days", 0), member_text(row, "as_of"),
            (int)member_int(row, "past_error_days", 0), 100 * member_number(row, "past_error"));
}

static void add_rows(const History *history, Assumptions assumptions, const GArray *additions,
                     bool with_history, Table *table)
{
    g_autofree Addition *dated = g_new(Addition, additions->len);
    for (guint i = 0; i < additions->len; i++) {
        dated[i] = g_array_index(additions, Addition, i);
        dated[i].day = dated[i].day == UNDATED ? assumptions.as_of : dated[i].day;
    }
    assumptions.additions = dated;
    assumptions.addition_count = additions->len;
    json_t *curve = NULL, *outlook, *row = NULL;
    g_autoptr(json_t) outlooks = history_forecast(history, &assumptions, with_history ? &curve : NULL);
    size_t index;
    json_array_foreach(outlooks, index, outlook) {
        row = json_pack("{s:s, s:s}", "filesystem", history->filesystem, "measure",
                        measure_name(history->measure));
        json_object_update(row, outlook);
        if (index + 1 == json_array_size(outlooks)) {
            note(table, row);
            if (with_history) {
                json_object_set_new(row, "history", history_chart(history, 0));
                json_object_set_new(row, "curve", curve);
            }
        }
        table_add_row(table, row);
    }
}

/* A group's limit is its own. It holds for the sub-groups too, unless they have limits of their own. */
static bool keep_own_limits(const Holdings *holdings, const Selection *selection, const GPtrArray *histories,
                            Table *table, GError **error)
{
    Selection alone = *selection;
    g_autoptr(GArray) none = alone.groups = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_autoptr(GPtrArray) limits = histories_of_capacity(holdings, &alone, VIEW_GROUPS, error);
    g_autoptr(GPtrArray) own = limits ? histories_load(holdings, &alone, VIEW_GROUPS, error) : NULL;
    for (guint i = 0; own && i < histories->len; i++) {
        History *all = histories->pdata[i], *apart = histories_find(own, all->filesystem, all->measure);
        if (apart && apart->capacity > 0 && all->capacity > apart->capacity) {
            g_array_append_vals(g_array_set_size(all->points, 0), apart->points->data, apart->points->len);
            table_add_footnote(table, "%s, %s: without the sub-groups, which have limits of their own",
                               all->filesystem, measure_name(all->measure));
        }
        all->capacity = histories_capacity(limits, all->filesystem, all->measure);
    }
    return own != NULL;
}

bool prospects_tabulate(const Holdings *holdings, const Selection *selection,
                        const ProspectQuestion *question, Table *table, GError **error)
{
    const Period *period = &selection->filter.period;
    g_autoptr(GArray) of_bytes = g_array_new(FALSE, FALSE, sizeof(Addition));
    g_autoptr(GArray) of_files = g_array_new(FALSE, FALSE, sizeof(Addition));
    GArray *const additions[MEASURES] = {of_bytes, of_files};
    Assumptions assumptions;
    if (!parse_question(question, &assumptions, additions, error))
        return false;
    View view = selection->own_only ? VIEW_WHOLE : holdings_view(selection);
    g_autoptr(GPtrArray) histories = histories_load(holdings, selection, view, error);
    if (!histories || (view == VIEW_GROUPS && selection->groups->len > 1 &&
                       !keep_own_limits(holdings, selection, histories, table, error)))
        return false;
    table_add_columns(table, COLUMNS);
    for (guint i = 0; i < histories->len; i++) {
        const History *history = histories->pdata[i];
        assumptions.as_of = period->has_to ? period->to : history_last(history)->day;
        add_rows(history, assumptions, additions[history->measure], question->with_history, table);
    }
    if (histories->len == 0)
        table_add_footnote(table, "There is no snapshot to start from; quipu import storage brings them");
    return true;
}
