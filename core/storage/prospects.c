#include "core/storage/prospects.h"

#include <string.h>

#include "core/base/cell.h"
#include "core/base/number.h"
#include "core/base/text.h"
#include "core/storage/quotas.h"

/* No real store grows a hundredfold in a year, so such a figure is a slip. */
enum { MOST_GROWTH_PERCENT = 10000, UNDATED = -1 };

/* Nobody adds less than a gigabyte, so a shorter number has lost its unit. */
enum { BARE_DIGITS = 10 };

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

static bool parse_addition(char *text, GArray *const *additions, GError **error)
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
    else if (!text[strspn(text, "0123456789")] && strlen(text) < BARE_DIGITS)
        return fail(error, ERROR_USAGE,
                    "add: \"%s\" has no unit; write 1.4PB, with commas only between additions", text);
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
        if (!parse_addition(*item, additions, error))
            return false;
    return true;
}

static void note(Table *table, const Timeline *timeline, const json_t *row)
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
            filesystem, measure, (int)member_int(row, "window_days", 0),
            day_format(timeline_last(timeline)->day).text, (int)member_int(row, "past_error_days", 0),
            100 * member_number(row, "past_error"));
}

/* The thresholds of the capacity that the last addition leaves, were it there already; NULL if it is. */
static json_t *forecast_enlarged(const Timeline *timeline, Assumptions assumptions)
{
    Addition all = {assumptions.as_of, 0};
    bool any_later = false;
    for (size_t i = 0; i < assumptions.addition_count; i++) {
        all.amount += assumptions.additions[i].amount;
        any_later |= assumptions.additions[i].day > assumptions.as_of;
    }
    assumptions.additions = &all;
    assumptions.addition_count = 1;
    return any_later && timeline->capacity > 0 ? timeline_forecast(timeline, &assumptions, NULL) : NULL;
}

static void set_enlarged(json_t *row, json_t *enlarged, Table *table)
{
    json_object_set(row, "enlarged", enlarged ? enlarged : json_null());
    if (!enlarged || member_is(row, "state", "too_little_history"))
        return;
    g_autoptr(json_t) told = json_copy(row);
    json_object_update(told, enlarged);
    g_autofree char *start =
        cell_fill("{filesystem}, {measure}: with all additions, {threshold} of {~capacity}", told);
    if (member(told, "date"))
        table_add_footnote(table, "%s is reached on %s", start, member_text(told, "date"));
    else if (member_is_true(told, "passed") || member_is(told, "state", "distant"))
        table_add_footnote(table, "%s %s", start,
                           member_is_true(told, "passed") ? "is passed already" : "is over ten years away");
}

static void add_rows(const Timeline *timeline, Assumptions assumptions, const GArray *additions,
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
    g_autoptr(json_t) outlooks = timeline_forecast(timeline, &assumptions, with_history ? &curve : NULL);
    g_autoptr(json_t) enlarged = forecast_enlarged(timeline, assumptions);
    size_t index;
    json_array_foreach(outlooks, index, outlook) {
        row = json_pack("{s:s, s:s}", "filesystem", timeline->filesystem, "measure",
                        measure_name(timeline->measure));
        json_object_update(row, outlook);
        json_object_set_new(row, "holder", json_text(timeline->holder));
        set_enlarged(row, json_array_get(enlarged, index), table);
        if (index + 1 == json_array_size(outlooks)) {
            note(table, timeline, row);
            if (with_history) {
                json_object_set_new(row, "history", timeline_chart(timeline, 0));
                json_object_set_new(row, "curve", curve);
            }
        }
        table_add_row(table, row);
    }
}

static int by_place(const void *left, const void *right)
{
    const Timeline *a = *(Timeline *const *)left, *b = *(Timeline *const *)right;
    int order = strcmp(a->filesystem, b->filesystem);
    order = order ? order : (int)a->measure - (int)b->measure;
    return order ? order : g_strcmp0(a->holder, b->holder);
}

/* Of a user or a group: each quota by itself, and all that they hold where they have none. */
static GPtrArray *load(const Holdings *holdings, const Selection *selection, GError **error)
{
    View view = selection->own_only ? VIEW_WHOLE : holdings_view(selection);
    g_autoptr(GPtrArray) all = timelines_load(holdings, selection, view, error);
    if (!all || view == VIEW_WHOLE)
        return g_steal_pointer(&all);
    GPtrArray *chosen = quotas_timelines(holdings, selection, error);
    if (!chosen)
        return NULL;
    g_ptr_array_set_free_func(all, NULL);
    for (guint i = 0; i < all->len; i++) {
        Timeline *sum = all->pdata[i];
        if (timelines_find(chosen, sum->filesystem, sum->measure))
            timeline_free(sum);
        else
            g_ptr_array_add(chosen, sum);
    }
    g_ptr_array_sort(chosen, by_place);
    return chosen;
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
    g_autoptr(GPtrArray) timelines = load(holdings, selection, error);
    if (!timelines)
        return false;
    table_add_columns(table, COLUMNS);
    table_add_column(table, "holder",
                     selection->filter.names[KEY_USER] || selection->filter.names[KEY_GROUP]);
    for (guint i = 0; i < timelines->len; i++) {
        const Timeline *timeline = timelines->pdata[i];
        assumptions.as_of = period->has_to ? period->to : timeline_last(timeline)->day;
        add_rows(timeline, assumptions, additions[timeline->measure], question->with_history, table);
    }
    if (timelines->len == 0)
        holdings_note_nothing(selection, table);
    return true;
}
