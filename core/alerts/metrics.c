#include "core/alerts/metrics.h"

#include <math.h>

static const char *const LABELS[] = {"of", "filesystem", "group", "user", "holder", "measure", NULL};

/* Each gives NAN for a row that has no such sample. */
typedef double (*Sample)(const json_t *row, const char *name, Day today);

static double amount(const json_t *row, const char *name, G_GNUC_UNUSED Day today)
{
    return member_number(row, name);
}

static double days_since(const json_t *row, const char *name, Day today)
{
    Day day;
    return member_day(row, name, &day) ? (double)(today - day) : NAN;
}

static double days_until(const json_t *row, const char *name, Day today)
{
    double days = -days_since(row, name, today);
    return member_is_true(row, "passed") || days <= 0 ? 0 : days;
}

static const struct {
    const char *name, *help, *member;
    Sample sample;
    bool by_threshold;
} METRICS[] = {
    {"quipu_used", "What is in use, in the unit of the label measure.", "used", amount, false},
    {"quipu_capacity", "The capacity, the soft limit or the budget.", "capacity", amount, false},
    {"quipu_figures_age_days", "How old the figures are.", "as_of", days_since, false},
    {"quipu_days_left", "Until the threshold is reached; 0 if it is, and absent with no date.", "date",
     days_until, true},
    {"quipu_days_left_earliest", "The same, at the near end of the forecast's range.", "earliest", days_until,
     true},
};

static void append_label(GString *out, const char *name, const char *value)
{
    g_string_append_printf(out, "%s%s=\"", out->str[out->len - 1] == '{' ? "" : ",", name);
    for (const char *c = value; *c; c++) {
        if (*c == '\\' || *c == '"' || *c == '\n')
            g_string_append_c(out, '\\');
        g_string_append_c(out, *c == '\n' ? 'n' : *c);
    }
    g_string_append_c(out, '"');
}

static char *series_of(const char *metric, const json_t *row, bool by_threshold)
{
    GString *series = g_string_append_c(g_string_new(metric), '{');
    for (const char *const *label = LABELS; *label; label++)
        if (member(row, *label))
            append_label(series, *label, member_text(row, *label));
    if (by_threshold)
        append_label(series, "threshold", member_number(row, "threshold") < 1 ? "0.8" : "1");
    return g_string_free(g_string_append_c(series, '}'), FALSE);
}

GString *metrics_write(const GroupsContext *context, const Selection *selection, GError **error)
{
    if (!selection->scope->admin) {
        error_set(error, ERROR_FORBIDDEN, "only admins may see the metrics");
        return NULL;
    }
    Day until = context->today + WATCH_USUAL_DAYS;
    g_autoptr(json_t) rows = watch_list(context, selection, until, error);
    if (!rows)
        return NULL;
    /* Prometheus refuses a series that comes twice, as two budgets of one kind would. The nearer one counts.
     */
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(METRICS); i++) {
        g_string_append_printf(out, "# HELP %s %s\n# TYPE %s gauge\n", METRICS[i].name, METRICS[i].help,
                               METRICS[i].name);
        size_t index;
        const json_t *row;
        json_array_foreach(rows, index, row) {
            double value = METRICS[i].sample(row, METRICS[i].member, context->today);
            if (isnan(value) || (member(row, "user") && !watch_is_due(row, until, true)))
                continue;
            char text[G_ASCII_DTOSTR_BUF_SIZE],
                *series = series_of(METRICS[i].name, row, METRICS[i].by_threshold);
            if (g_hash_table_add(written, series))
                g_string_append_printf(out, "%s %s\n", series,
                                       g_ascii_formatd(text, sizeof text, "%.16g", value));
        }
    }
    return out;
}
