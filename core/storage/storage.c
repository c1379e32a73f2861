#include "core/storage/storage.h"

#include "core/base/text.h"
#include "core/parse/site_sheet.h"
#include "core/usage/usage.h"

static const char *const NAMES[] = {"filesystem", "user", "group", "day", "week", "month", "year", NULL};
static const Key MEANINGS[] = {KEYS, KEY_USER, KEY_GROUP, KEY_DAY, KEY_WEEK, KEY_MONTH, KEY_YEAR};

bool storage_keys_parse(const char *text, StorageKeys *keys, GError **error)
{
    g_auto(GStrv) names = text_split_list(text);
    *keys = (StorageKeys){.by_filesystem = !names[0]};
    for (char **name = names; *name; name++) {
        int index;
        if (!text_choose("by", *name, NAMES, &index, error))
            return false;
        if (MEANINGS[index] == KEYS)
            keys->by_filesystem = true;
        else if (!key_list_has(&keys->by, MEANINGS[index]))
            keys->by.items[keys->by.count++] = MEANINGS[index];
    }
    return true;
}

/* `label` is the key's text, from the column that has its name with a `_` before it. */
static void add_key(Query *query, int place, const char *name, const char *value, const char *label)
{
    query_add(query, "key_values", "%s AS _%s, ", value, name);
    query_add(query, "key_places", "%s%d", place > 1 ? ", " : "", place);
    query_add(query, "no_keys", "NULL, ");
    query_add(query, "key_labels", "%s COLLATE \"C\" AS \"%s\", ", label, name);
    query_add(query, "order", ", \"%s\"", name);
}

static void add_keys(Query *query, const StorageKeys *keys)
{
    int place = 1;
    if (keys->by_filesystem)
        add_key(query, place++, "filesystem", "filesystem_id", "label_name(_filesystem)");
    for (int i = 0; i < keys->by.count; i++, place++) {
        Key key = keys->by.items[i];
        if (key == KEY_USER) {
            add_key(query, place, "user", "user_id", "label_name(_user)");
            query_add(query, "key_labels", "departed, ");
        } else if (key == KEY_GROUP) {
            add_key(query, place, "group", "group_name", "_group");
        } else {
            g_autofree char *label =
                g_strdup_printf("to_char(_%s::timestamp, '%s')", KEY_NAMES[key], key_pattern(key));
            add_key(query, place, KEY_NAMES[key], key_sql(key), label);
            query_add(query, "steps", ", %s", key_sql(key));
        }
    }
}

static View view_for(const Selection *selection, const StorageKeys *keys)
{
    View view = holdings_view(selection);
    if (view == VIEW_USERS || key_list_has(&keys->by, KEY_USER))
        return VIEW_USERS;
    return key_list_has(&keys->by, KEY_GROUP) ? VIEW_GROUPS : view;
}

/* Row 0 is the total. */
static Rows *ask(const Holdings *holdings, const Selection *selection, const StorageKeys *keys,
                 GError **error)
{
    g_autoptr(Query) query = holdings_query(holdings, selection, view_for(selection, keys), "storage");
    add_keys(query, keys);
    query_int(query, "limit", USAGE_ROW_LIMIT + 1);
    return usage_within_limit(query_rows(query, holdings->db, error), error);
}

static json_t *row_of(const Rows *rows, int index)
{
    json_t *row = rows_object(rows, index);
    json_object_del(row, "as_of");
    return row;
}

static json_t *total_of(const Rows *rows)
{
    g_autoptr(json_t) row = rows_object(rows, 0);
    return json_pack("{s:o, s:o, s:o}", "bytes", member_ref(row, "bytes"), "files", member_ref(row, "files"),
                     "as_of", member_ref(row, "as_of"));
}

json_t *storage_rows(const Holdings *holdings, const Selection *selection, const StorageKeys *keys,
                     json_t **total, GError **error)
{
    g_autoptr(Rows) rows = ask(holdings, selection, keys, error);
    if (!rows)
        return NULL;
    json_t *list = json_array();
    for (int row = 1; row < rows_count(rows); row++)
        json_array_append_new(list, row_of(rows, row));
    if (total)
        *total = total_of(rows);
    return list;
}

bool storage_tabulate(const Holdings *holdings, const Selection *selection, const StorageKeys *keys,
                      Table *table, GError **error)
{
    g_autoptr(Rows) rows = ask(holdings, selection, keys, error);
    if (!rows)
        return false;
    if (keys->by_filesystem)
        table_add_column(table, "filesystem", true);
    for (int i = 0; i < keys->by.count; i++)
        table_add_column(table, KEY_NAMES[keys->by.items[i]], true);
    table_add_columns(table, (const char *const[]){"bytes", "files", NULL});
    if (key_list_has(&keys->by, KEY_USER))
        table_add_column(table, "departed", true);
    for (int row = 1; row < rows_count(rows); row++)
        table_add_row(table, row_of(rows, row));
    json_t *total = total_of(rows);
    table_set(table, "total", total);
    if (member(total, "as_of"))
        table_add_footnote(table, "The total is of each file system's last snapshot, the latest on %s",
                           member_text(total, "as_of"));
    else
        holdings_note_nothing(selection, table);
    site_sheet_note(holdings->problems, table);
    return true;
}

json_t *storage_growth(const Holdings *holdings, const Selection *selection, View view, GError **error)
{
    g_autoptr(Query) query = holdings_query(holdings, selection, view, "storage_growth");
    query_add(query, "by_user", view == VIEW_USERS ? "true" : "false");
    return query_objects(query, holdings->db, error);
}
