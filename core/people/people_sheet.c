#include "core/people/people_sheet.h"

#include <string.h>

#include "core/parse/sheet_values.h"

enum { USER, GROUP, ROLE, PARENT, NAME, GROUP_NAME, KIND, FROM, TO, PRIMARY, REQUIRED = ROLE };
static const char *const COLUMNS[] = {[USER] = "user",
                                      [GROUP] = "group",
                                      [ROLE] = "role",
                                      [PARENT] = "parent",
                                      [NAME] = "name",
                                      [GROUP_NAME] = "group_name",
                                      [KIND] = "kind",
                                      [FROM] = "from",
                                      [TO] = "to",
                                      [PRIMARY] = "primary",
                                      NULL};

typedef struct {
    const Sheet *sheet;
    Roster *roster;
    DateOrder date_order;
} Reading;

static bool read_day(const Reading *reading, const SheetRow *row, int column, Day *day, GError **error)
{
    Timestamp time = {.seconds = OPEN_END * DAY_S};
    if (row->cells[column] &&
        !sheet_parse_time(COLUMNS[column], row->cells[column], reading->date_order, &time, error))
        return false;
    *day = (Day)(time.seconds / DAY_S);
    return true;
}

static bool read_flags(const SheetRow *row, Member *member, GError **error)
{
    const char *role = row->cells[ROLE] ? row->cells[ROLE] : "member";
    member->is_lead = g_ascii_strcasecmp(role, "lead") == 0;
    if (!member->is_lead && g_ascii_strcasecmp(role, "member") != 0)
        return fail(error, ERROR_INPUT, "role \"%s\" is neither member nor lead", role);
    return sheet_parse_flag("primary", row->cells[PRIMARY], &member->is_primary, error);
}

/* No access rests on these words, so two that differ are worth only a note. */
static void describe(const Reading *reading, const SheetRow *row, int column, const char *whose,
                     const char **kept)
{
    const char *cell = row->cells[column];
    g_autofree char *text = !cell ? NULL : column == KIND ? g_utf8_strdown(cell, -1) : g_strdup(cell);
    if (text && !*kept)
        *kept = g_string_chunk_insert(reading->roster->strings, text);
    else if (text && strcmp(text, *kept) != 0)
        g_ptr_array_add(reading->roster->notes,
                        g_strdup_printf("%s:%" G_GINT64_FORMAT ": the %s of %s stays \"%s\", not \"%s\"",
                                        reading->sheet->name, row->line, COLUMNS[column], whose, *kept,
                                        text));
}

static bool read_member(const Reading *reading, const SheetRow *row, const char *group, GError **error)
{
    Roster *roster = reading->roster;
    Member member = {roster_user(roster, row->cells[USER]), .group = group};
    if (!read_flags(row, &member, error) || !read_day(reading, row, FROM, &member.from, error) ||
        !read_day(reading, row, TO, &member.to, error))
        return false;
    if (member.to != OPEN_END && member.to < member.from)
        return fail(error, ERROR_INPUT, "to (%s) is before from (%s)", row->cells[TO], row->cells[FROM]);
    g_array_append_val(roster->members, member);
    const char *full_name = g_hash_table_lookup(roster->full_names, member.user);
    describe(reading, row, NAME, member.user, &full_name);
    if (full_name)
        g_hash_table_insert(roster->full_names, (char *)member.user, (char *)full_name);
    return true;
}

static bool read_row(const Reading *reading, const SheetRow *row, GError **error)
{
    const char *const *cells = row->cells;
    for (int column = USER; column <= KIND; column++)
        if (cells[column] && strlen(cells[column]) > LABEL_MAX_SIZE)
            return fail(error, ERROR_INPUT, "its %s is longer than %d bytes", COLUMNS[column],
                        LABEL_MAX_SIZE);
    bool of_group = !cells[NAME] && (cells[PARENT] || cells[GROUP_NAME] || cells[KIND]);
    if (!cells[GROUP] || (!cells[USER] && !of_group))
        return fail(error, ERROR_INPUT, "it has no %s", COLUMNS[cells[GROUP] ? USER : GROUP]);
    RosterGroup *group = roster_group(reading->roster, cells[GROUP]);
    if (cells[PARENT] && !roster_set_parent(reading->roster, group, cells[PARENT], error))
        return false;
    describe(reading, row, GROUP_NAME, group->name, &group->full_name);
    describe(reading, row, KIND, group->name, &group->kind);
    return !cells[USER] || read_member(reading, row, group->name, error);
}

/* Where --columns gave places, the first row is the header unless something in it is plainly a value. */
static bool starts_with_header(const Reading *reading)
{
    const Sheet *sheet = reading->sheet;
    if (!sheet->starts_at_header || sheet->rows->len == 0)
        return false;
    const SheetRow *first = sheet_row(sheet, 0);
    Day day;
    for (int column = FROM; column <= TO; column++)
        if (first->cells[column])
            return !read_day(reading, first, column, &day, NULL) && !g_ascii_isdigit(*first->cells[column]);
    if (first->cells[ROLE] || first->cells[PRIMARY])
        return !read_flags(first, &(Member){0}, NULL);
    for (guint i = 1; i < sheet->rows->len; i++)
        if (g_strcmp0(sheet_row(sheet, i)->cells[GROUP], first->cells[GROUP]) == 0)
            return false;
    return !first->cells[USER] || !labels_has(reading->roster->labels, first->cells[USER]);
}

bool people_sheet_read(Source *source, const PeopleOptions *options, Roster *roster, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(Sheet) sheet =
        sheet_read_source(source, &(SheetLayout){COLUMNS, REQUIRED, options->columns}, &cause);
    if (!sheet) {
        bool of_header = !options->columns && strstr(cause->message, "header has no column");
        return fail(error, cause->code, "%s%s", cause->message,
                    of_header ? "; name yours with --columns, as in user=Login,group=Lab" : "");
    }
    Reading reading = {sheet, roster,
                       options->date_order ? options->date_order : sheet_date_order(sheet, FROM, TO)};
    guint first = starts_with_header(&reading);
    if (first)
        g_ptr_array_add(roster->notes, g_strdup_printf("%s:%" G_GINT64_FORMAT ": taken for the header",
                                                       sheet->name, sheet_row(sheet, 0)->line));
    for (guint i = 0; i < sheet->ignored->len; i++)
        g_ptr_array_add(roster->notes, g_strdup_printf("%s: the column \"%s\" is not used", sheet->name,
                                                       (char *)sheet->ignored->pdata[i]));
    for (guint i = first; i < sheet->rows->len; i++)
        if (!read_row(&reading, sheet_row(sheet, i), error))
            return sheet_blame(sheet, sheet_row(sheet, i)->line, error);
    return true;
}
