#include "core/people/people_file.h"

#include <string.h>

#include "core/import/sheet.h"
#include "core/store/copy.h"
#include "core/store/labels.h"
#include "core/store/query.h"

enum { USER, GROUP, ROLE, PARENT, FROM, TO, PRIMARY, REQUIRED = ROLE };
static const char *const COLUMNS[] = {
    [USER] = "user", [GROUP] = "group", [ROLE] = "role",       [PARENT] = "parent",
    [FROM] = "from", [TO] = "to",       [PRIMARY] = "primary", NULL};

/* A spreadsheet writes its truth values in the language that it runs in. */
static const char *const YES[] = {"yes", "y", "true", "1", "x", "sim", "verdadeiro", "ano", "pravda", NULL};
static const char *const NO[] = {"no", "n", "false", "0", "-", "não", "falso", "ne", "nepravda", NULL};

enum { OPEN_END = -1 };

typedef struct {
    const char *user, *group;
    bool is_lead, is_primary;
    Day from, to;
} Member;

typedef struct {
    Labels *labels;
    DateOrder date_order;
    GArray *members;
    GHashTable *groups;  /* each name in lower case, to its label */
    GHashTable *parents; /* label to label */
} People;

/* Slurm keeps logins and accounts in lower case, and spreadsheets like a capital. */
static const char *label_for(People *people, const char *name)
{
    g_autofree char *lower = g_utf8_strdown(name, -1);
    bool lower_is_meant = !labels_has(people->labels, name) && labels_has(people->labels, lower);
    return labels_intern(people->labels, lower_is_meant ? lower : name);
}

static const char *group_named(People *people, const char *name)
{
    g_autofree char *lower = g_utf8_strdown(name, -1);
    const char *group = g_hash_table_lookup(people->groups, lower);
    if (!group) {
        group = label_for(people, name);
        g_hash_table_insert(people->groups, g_steal_pointer(&lower), (char *)group);
    }
    return group;
}

static bool read_day(const People *people, const SheetRow *row, int column, Day *day, GError **error)
{
    const char *text = row->cells[column];
    Timestamp time = {.seconds = OPEN_END * DAY_S};
    TimestampStatus status = text ? timestamp_parse(text, people->date_order, &time) : TIMESTAMP_OK;
    if (status == TIMESTAMP_NEEDS_ORDER)
        return fail(error, ERROR_INPUT,
                    "%s could have the day or the month first; say which with --date-order dmy or mdy", text);
    *day = (Day)(time.seconds / DAY_S);
    return status == TIMESTAMP_OK ||
           fail(error, ERROR_INPUT, "%s \"%s\" is not a day; write it as 2023-10-27", COLUMNS[column], text);
}

static bool read_flags(const SheetRow *row, Member *member, GError **error)
{
    const char *role = row->cells[ROLE] ? row->cells[ROLE] : "member";
    member->is_lead = g_ascii_strcasecmp(role, "lead") == 0;
    if (!member->is_lead && g_ascii_strcasecmp(role, "member") != 0)
        return fail(error, ERROR_INPUT, "role \"%s\" is neither member nor lead", role);
    g_autofree char *primary = g_utf8_strdown(row->cells[PRIMARY] ? row->cells[PRIMARY] : "no", -1);
    member->is_primary = g_strv_contains(YES, primary);
    return member->is_primary || g_strv_contains(NO, primary) ||
           fail(error, ERROR_INPUT, "primary \"%s\" is neither yes nor no", row->cells[PRIMARY]);
}

static bool set_parent(People *people, const char *group, const char *parent, GError **error)
{
    const char *known = g_hash_table_lookup(people->parents, group);
    if (known)
        return known == parent ||
               fail(error, ERROR_INPUT, "%s cannot have the parent %s as well as %s", group, parent, known);
    for (const char *above = parent; above; above = g_hash_table_lookup(people->parents, above))
        if (above == group)
            return fail(error, ERROR_INPUT, "the parent %s would make %s a sub-group of itself", parent,
                        group);
    g_hash_table_insert(people->parents, (char *)group, (char *)parent);
    return true;
}

static bool read_row(People *people, const SheetRow *row, GError **error)
{
    const char *const *cells = row->cells;
    for (int column = USER; column <= PARENT; column++)
        if (cells[column] && strlen(cells[column]) > LABEL_MAX_SIZE)
            return fail(error, ERROR_INPUT, "its %s is longer than %d bytes", COLUMNS[column],
                        LABEL_MAX_SIZE);
    if (!cells[GROUP] || (!cells[USER] && !cells[PARENT]))
        return fail(error, ERROR_INPUT, "it has no %s", COLUMNS[cells[GROUP] ? USER : GROUP]);
    Member member = {.group = group_named(people, cells[GROUP])};
    if (cells[PARENT] && !set_parent(people, member.group, group_named(people, cells[PARENT]), error))
        return false;
    if (!cells[USER])
        return true;
    member.user = label_for(people, cells[USER]);
    if (!read_flags(row, &member, error) || !read_day(people, row, FROM, &member.from, error) ||
        !read_day(people, row, TO, &member.to, error))
        return false;
    if (member.to != OPEN_END && member.to < member.from)
        return fail(error, ERROR_INPUT, "to (%s) is before from (%s)", cells[TO], cells[FROM]);
    g_array_append_val(people->members, member);
    return true;
}

static bool read_rows(People *people, const Sheet *sheet, GError **error)
{
    const SheetRow *const *rows = (const SheetRow *const *)sheet->rows->pdata;
    for (guint i = 0; i < sheet->rows->len; i++)
        for (int column = FROM; column <= TO; column++)
            if (!people->date_order && rows[i]->cells[column])
                people->date_order = timestamp_proven_order(rows[i]->cells[column]);
    for (guint i = 0; i < sheet->rows->len; i++)
        if (!read_row(people, rows[i], error))
            return sheet_blame(sheet, rows[i]->line, error);
    return people->members->len > 0 || fail(error, ERROR_INPUT, "%s: it names nobody", sheet->name);
}

static void copy_day(Copy *copy, Day day)
{
    if (day == OPEN_END)
        copy_null(copy);
    else
        copy_number(copy, COPY_DAY, day);
}

static bool store_members(const People *people, Db *db, GError **error)
{
    g_autoptr(Copy) copy =
        copy_new(db, "membership", "line, user_id, group_id, is_lead, is_primary, first_day, last_day");
    for (guint i = 0; i < people->members->len; i++) {
        const Member *member = &g_array_index(people->members, Member, i);
        copy_row(copy);
        copy_number(copy, COPY_INT4, i);
        copy_number(copy, COPY_INT4, label_id(member->user));
        copy_number(copy, COPY_INT4, label_id(member->group));
        copy_number(copy, COPY_BOOL, member->is_lead);
        copy_number(copy, COPY_BOOL, member->is_primary);
        copy_day(copy, member->from);
        copy_day(copy, member->to);
    }
    return copy_finish(copy, error);
}

static bool store_parents(const People *people, Db *db, GError **error)
{
    g_autoptr(Copy) copy = copy_new(db, "subgroup", "group_id, parent_id");
    GHashTableIter pairs;
    g_hash_table_iter_init(&pairs, people->parents);
    for (void *group, *parent; g_hash_table_iter_next(&pairs, &group, &parent);) {
        copy_row(copy);
        copy_number(copy, COPY_INT4, label_id(group));
        copy_number(copy, COPY_INT4, label_id(parent));
    }
    return copy_finish(copy, error);
}

static bool count(Db *db, PeopleSummary *summary, GError **error)
{
    g_autoptr(Query) query = query_new("people_count");
    g_autoptr(Rows) rows = query_rows(query, db, error);
    if (rows)
        *summary = (PeopleSummary){(int)rows_int(rows, 0, 0, 0), (int)rows_int(rows, 0, 1, 0),
                                   (int)rows_int(rows, 0, 2, 0)};
    return rows != NULL;
}

bool people_import(Db *db, const char *path, DateOrder date_order, PeopleSummary *summary, GError **error)
{
    g_autoptr(Sheet) sheet =
        sheet_read(path, &(SheetLayout){.columns = COLUMNS, .required = REQUIRED}, error);
    if (!sheet || !db_begin_write(db, error))
        return false;
    g_autoptr(Labels) labels = labels_load(db, error);
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(Member));
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) parents = g_hash_table_new(NULL, NULL);
    People people = {labels, date_order, members, groups, parents};
    if (labels && read_rows(&people, sheet, error) &&
        db_run(db, "DELETE FROM membership; DELETE FROM subgroup", error) &&
        store_members(&people, db, error) && store_parents(&people, db, error) &&
        labels_save(labels, db, error) && count(db, summary, error) &&
        db_run(db, "ANALYZE membership, subgroup", error) && db_commit(db, error))
        return true;
    db_rollback(db);
    return false;
}
