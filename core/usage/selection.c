#include "core/usage/selection.h"

#include "core/store/labels.h"

static bool check_group(const Scope *scope, const char *group, bool shows_people, GError **error)
{
    if (scope_leads(scope, group))
        return true;
    if (!scope_is_in(scope, group))
        return fail(error, ERROR_FORBIDDEN, "you are not in the group \"%s\", so you may not see its usage",
                    group);
    return !shows_people ||
           fail(error, ERROR_FORBIDDEN,
                "you may see the totals of \"%s\", but only its leads see them by user or job", group);
}

/* The one place that decides who sees what. */
static bool bound(Selection *selection, Exposure exposure, GError **error)
{
    const Scope *scope = selection->scope;
    const char *user = selection->filter.names[KEY_USER], *group = selection->filter.names[KEY_GROUP];
    if (scope->admin || g_strcmp0(user, scope->user) == 0)
        return true;
    if (group)
        return check_group(scope, group, user || exposure != SHOWS_TOTALS, error);
    if (!user) {
        selection->own_only = true;
        selection->or_led_only = exposure == SHOWS_ONE_JOB;
        return true;
    }
    if (!scope_leads_user(scope, selection->db, selection->ids[KEY_USER], &selection->or_led_only, error))
        return false;
    return selection->or_led_only ||
           fail(error, ERROR_FORBIDDEN, "you lead no group that \"%s\" is in, so you may not see their usage",
                user);
}

Selection *selection_new(Db *db, const Scope *scope, const Filter *filter, Exposure exposure, GError **error)
{
    g_autoptr(Selection) selection = g_new(Selection, 1);
    *selection = (Selection){.db = db, .scope = scope, .filter = *filter};
    for (Key key = 0; key < NAME_KEYS; key++)
        if (filter->names[key] && !label_find(db, filter->names[key], &selection->ids[key], error))
            return NULL;
    if (!bound(selection, exposure, error))
        return NULL;
    if (filter->names[KEY_GROUP] &&
        !(selection->groups = groups_below(db, scope->source, filter->names[KEY_GROUP], error)))
        return NULL;
    return g_steal_pointer(&selection);
}

bool selection_add_user(Selection *selection, const char *user, GError **error)
{
    Filter filter = selection->filter;
    filter.names[KEY_USER] = user;
    g_autoptr(Selection) other = selection_new(selection->db, selection->scope, &filter, SHOWS_PEOPLE, error);
    if (!other)
        return false;
    if (!selection->users) {
        selection->users = g_array_new(FALSE, FALSE, sizeof(gint64));
        g_array_append_val(selection->users, selection->ids[KEY_USER]);
    }
    g_array_append_val(selection->users, other->ids[KEY_USER]);
    /* A lead who is one of them sees all their own. */
    selection->own_only = selection->or_led_only |= other->or_led_only;
    return true;
}

void selection_free(Selection *selection)
{
    g_clear_pointer(&selection->users, g_array_unref);
    g_clear_pointer(&selection->groups, g_array_unref);
    g_free(selection);
}

static void add_bounds(const Selection *selection, Query *query)
{
    query_int(query, "caller", selection->scope->user_id);
    query_ints(query, "led", selection->scope->lead_ids);
    if (selection->own_only || selection->or_led_only)
        query_add(query, "where", " AND (%s OR %s)", selection->own_only ? "r.user_id = {caller}" : "false",
                  selection->or_led_only ? "{group} = ANY ({led}::integer[])" : "false");
}

static void add_name(const Selection *selection, Query *query, Key key, Grain grain)
{
    if (key == KEY_GROUP) {
        /* PostgreSQL reads an index in order only for a single value. */
        bool single = selection->groups->len == 1;
        query_add(query, "where",
                  single ? " AND {group} = {group_id}" : " AND {group} = ANY ({group_ids}::integer[])");
        query_int(query, "group_id", selection->ids[key]);
        query_ints(query, "group_ids", selection->groups);
    } else if (key == KEY_USER && selection->users) {
        query_add(query, "where", " AND r.user_id = ANY ({users}::integer[])");
        query_ints(query, "users", selection->users);
    } else if (key == KEY_GPU_TYPE && grain == OF_RUNS) {
        query_add(query, "where", " ");
        query_include(query, "where", "run_has_gpu_type");
        query_text(query, "gpu_type", selection->filter.names[key]);
    } else {
        query_add(query, "where", " AND %s = {%s}", key_sql(key), KEY_NAMES[key]);
        query_int(query, KEY_NAMES[key], selection->ids[key]);
    }
}

static void add_common(const Selection *selection, Query *query, Grain grain)
{
    groups_define(query, selection->scope->source, grain);
    add_bounds(selection, query);
    for (Key key = 0; key < NAME_KEYS; key++)
        if (selection->filter.names[key])
            add_name(selection, query, key, grain);
    query_day(query, "from", selection->filter.period.from);
    query_day(query, "to", selection->filter.period.to);
}

void selection_of_days(const Selection *selection, Query *query)
{
    add_common(selection, query, OF_DAYS);
    if (selection->filter.period.has_from)
        query_add(query, "where", " AND r.day >= {from}::date");
    if (selection->filter.period.has_to)
        query_add(query, "where", " AND r.day <= {to}::date");
}

void selection_of_queue(const Selection *selection, Query *query)
{
    static const char *const conditions[NAME_KEYS] = {[KEY_ACCOUNT] = "r.account = {account}",
                                                      [KEY_PARTITION] = "{partition} = ANY (r.partitions)",
                                                      [KEY_QOS] = "r.qos = {qos}"};
    groups_define(query, selection->scope->source, OF_RUNS);
    add_bounds(selection, query);
    for (Key key = 0; key < KEY_GPU_TYPE; key++) {
        if (selection->filter.names[key] && conditions[key]) {
            query_add(query, "where", " AND %s", conditions[key]);
            query_text(query, KEY_NAMES[key], selection->filter.names[key]);
        } else if (selection->filter.names[key]) {
            add_name(selection, query, key, OF_RUNS);
        }
    }
}

Selection selection_up_to_end(const Selection *selection)
{
    Selection copy = *selection;
    copy.filter.period.has_from = false;
    return copy;
}

bool selection_is_own(const Selection *selection)
{
    return selection->own_only || g_strcmp0(selection->filter.names[KEY_USER], selection->scope->user) == 0;
}

bool selection_is_of_clusters(const Selection *selection)
{
    for (Key key = 0; key < NAME_KEYS; key++)
        if (key != KEY_CLUSTER && selection->filter.names[key])
            return false;
    return !selection->own_only && !selection->or_led_only;
}

static void add_group_names(Query *query, const char *slot, const GPtrArray *some, const GPtrArray *more)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < some->len + (more ? more->len : 0); i++)
        g_ptr_array_add(names, i < some->len ? some->pdata[i] : more->pdata[i - some->len]);
    g_ptr_array_add(names, NULL);
    query_texts(query, slot, (const char *const *)names->pdata);
}

/* A site file may give files to a group that has no label, so these go by name. */
void selection_of_storage(const Selection *selection, Query *query)
{
    const Scope *scope = selection->scope;
    groups_define(query, scope->source, OF_DAYS);
    query_int(query, "caller", scope->user_id);
    if (selection->users) {
        add_name(selection, query, KEY_USER, OF_DAYS);
    } else if (selection->own_only || selection->filter.names[KEY_USER]) {
        query_int(query, "user", selection->own_only ? scope->user_id : selection->ids[KEY_USER]);
        add_group_names(query, "own_groups", scope->groups, scope->leads);
        query_add(query, "only_user", " AND user_id = {user}");
        query_add(query, "only_owners", " AND user_id IN (0, {user})");
        query_add(query, "where", " AND (r.user_id = {user} {or_own_holders})");
        if (selection->with_own_groups)
            query_include(query, "or_own_holders", "storage_own_holders");
    }
    if (selection->or_led_only) {
        add_group_names(query, "led", scope->leads, NULL);
        query_add(query, "where", " AND (r.group_name = ANY ({led}::text[]) OR %s)",
                  selection->users ? "r.user_id = {caller}" : "false");
    }
    /* Somebody is unassigned before their first group, whichever that is. */
    if (selection->groups && selection->ids[KEY_GROUP] != LABEL_UNASSIGNED)
        query_add(query, "only_members",
                  " AND user_id IN (SELECT user_id FROM belonging WHERE group_id = ANY ({group_id}::integer "
                  "|| {group_ids}::integer[]))");
    if (selection->groups) {
        query_int(query, "group_id", selection->ids[KEY_GROUP]);
        query_text(query, "group_name", selection->filter.names[KEY_GROUP]);
        query_ints(query, "group_ids", selection->groups);
        query_add(query, "where",
                  " AND r.group_name = ANY ({group_name}::text ||"
                  " ARRAY(SELECT name FROM label WHERE id = ANY ({group_ids}::integer[])))");
    }
}

bool selection_of_runs(const Selection *selection, Query *query, GError **error)
{
    const Period *period = &selection->filter.period;
    add_common(selection, query, OF_RUNS);
    /* A date would be turned into an instant anew for each row. */
    query_text(query, "first_midnight", period->has_from ? day_format(period->from).text : "-infinity");
    query_text(query, "last_midnight", period->has_to ? day_format(period->to + 1).text : "infinity");
    if (period->has_to)
        query_add(
            query, "where",
            " AND r.submit < {last_midnight}::timestamptz AND r.listed_at < {last_midnight}::timestamptz");
    if (!period->has_from)
        return true;
    /* Asked apart, so that the planner knows where the scan of an index can stop. */
    g_autoptr(Query) earliest = query_new("run_earliest_listed");
    query_day(earliest, "from", period->from);
    g_autoptr(Rows) rows = query_rows(earliest, selection->db, error);
    if (!rows)
        return false;
    query_int(query, "earliest", rows_int(rows, 0, 0, 0));
    query_include(query, "where", "run_lasts_until");
    return true;
}

void selection_note_unknown_names(const Selection *selection, Table *table)
{
    for (Key key = 0; key < NAME_KEYS; key++)
        if (selection->ids[key] == LABEL_ABSENT)
            table_add_footnote(table, "No job has the %s \"%s\"; check its spelling and letter case",
                               KEY_NAMES[key], selection->filter.names[key]);
}
