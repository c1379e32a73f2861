#include "core/utilisation/events.h"

#include <string.h>

#include "core/base/text.h"
#include "core/parse/sheet_values.h"
#include "core/parse/site_sheet.h"

#define FILE_NAME "events.csv"

/* The site's other files say from and to, so those will do too. A title for each of LANGUAGES follows. */
enum { DATE, DAY, FROM, UNTIL, TO, KIND, CLUSTER, TITLE, TITLES };
static const char *const COLUMNS[] = {[DATE] = "date",       [DAY] = "day",     [FROM] = "from",
                                      [UNTIL] = "until",     [TO] = "to",       [KIND] = "kind",
                                      [CLUSTER] = "cluster", [TITLE] = "title", [TITLES] = "title_en",
                                      "title_pt-BR",         "title_cs",        NULL};
static const char *const STEMS[] = {"title", "date", "start", "end", "type", NULL};
static const char *const KINDS[] = {"other", "training", "policy", "hardware", "outage", NULL};

typedef struct {
    DateOrder date_order;
    int title; /* the column in the reader's language */
} Reading;

static const char *first_filled(const SheetRow *row, int first, int last)
{
    for (int column = first; column <= last; column++)
        if (!sheet_says_nothing(row->cells[column]))
            return row->cells[column];
    return NULL;
}

static bool read_day(const Reading *reading, int column, const char *text, Day *day, GError **error)
{
    Timestamp time;
    if (!sheet_parse_time(COLUMNS[column], text, reading->date_order, &time, error))
        return false;
    *day = (Day)(time.seconds / DAY_S);
    return true;
}

static bool read_days(const Reading *reading, const SheetRow *row, Period *days, GError **error)
{
    const char *first = first_filled(row, DATE, FROM), *last = first_filled(row, UNTIL, TO);
    if (!first)
        return fail(error, ERROR_INPUT, "it has no date");
    return read_day(reading, DATE, first, &days->from, error) &&
           read_day(reading, UNTIL, last ? last : first, &days->to, error) &&
           (days->from <= days->to ||
            fail(error, ERROR_INPUT, "until (%s) is before date (%s)", last, first));
}

static const char *title_in(const SheetRow *row, int column)
{
    return row->cells[column] ? row->cells[column] : first_filled(row, TITLE, (int)G_N_ELEMENTS(COLUMNS) - 2);
}

static const char *language_of(int column)
{
    return COLUMNS[column] + strlen("title_");
}

static json_t *read_event(const Reading *reading, const SheetRow *row, Period *days, GError **error)
{
    const char *const *cells = row->cells, *title = title_in(row, reading->title);
    int kind = 0;
    if (!read_days(reading, row, days, error) ||
        (cells[KIND] && !text_choose(COLUMNS[KIND], cells[KIND], KINDS, &kind, error)))
        return NULL;
    if (!title) {
        error_set(error, ERROR_INPUT, "it has no title");
        return NULL;
    }
    json_t *titles = json_object();
    for (int column = TITLES; COLUMNS[column]; column++)
        if (strcmp(title_in(row, column), title) != 0)
            json_object_set_new(titles, language_of(column), json_text(title_in(row, column)));
    /* Slurm keeps a cluster's name in lower case. */
    g_autofree char *cluster = cells[CLUSTER] ? g_ascii_strdown(cells[CLUSTER], -1) : NULL;
    return json_pack("{s:s, s:o, s:s, s:o, s:o, s:o}", "day", day_format(days->from).text, "until",
                     json_text(days->to > days->from ? day_format(days->to).text : NULL), "kind", KINDS[kind],
                     "title", json_text(title), "cluster", json_text(cluster), "other_titles", titles);
}

static int title_column(const char *language)
{
    for (int column = TITLES; COLUMNS[column]; column++)
        if (g_ascii_strcasecmp(language_of(column), language) == 0)
            return column;
    return TITLE;
}

static int compare_days(const json_t *a, const json_t *b)
{
    return strcmp(member_text(a, "day"), member_text(b, "day"));
}

json_t *events_list(const Settings *settings, const Period *period, const char *cluster, const char *language,
                    json_t *problems)
{
    json_t *events = json_array();
    g_autoptr(Sheet) sheet =
        site_sheet_read(settings, FILE_NAME, &(SheetLayout){.columns = COLUMNS}, problems);
    if (!sheet)
        return events;
    site_sheet_check_headings(sheet, FILE_NAME, COLUMNS, STEMS, problems);
    const Reading reading = {sheet_date_order(sheet, DATE, TO),
                             title_column(language ? language : settings->language)};
    for (guint i = 0; i < sheet->rows->len; i++) {
        const SheetRow *row = sheet_row(sheet, i);
        g_autoptr(GError) cause = NULL;
        Period days = {0};
        g_autoptr(json_t) event = read_event(&reading, row, &days, &cause);
        if (!event)
            site_sheet_reject(problems, FILE_NAME, row, cause);
        else if ((!period->has_from || days.to >= period->from) &&
                 (!period->has_to || days.from <= period->to) &&
                 (!cluster || !row->cells[CLUSTER] || g_ascii_strcasecmp(cluster, row->cells[CLUSTER]) == 0))
            json_array_append(events, event);
    }
    json_sort(events, compare_days);
    return events;
}
