#include "core/queues/partition_detail.h"

#include <string.h>

#include "core/cluster/prose.h"
#include "core/queues/batch_header.h"
#include "core/queues/behaviour.h"
#include "core/queues/partition_row.h"

/* A dozen of each hour of the week. */
enum { PATTERN_DAYS = 90 };

static const char *const LIMIT_COLUMNS[] = {"scope", "resource", "value", "source", "source_name", NULL};

static bool is_retired(const Setup *setup, const Scope *scope, const char *name, bool *retired,
                       GError **error)
{
    g_autoptr(json_t) list = json_array();
    if (!partitions_append_retired(setup, scope, list, error))
        return false;
    size_t index;
    const json_t *partition;
    json_array_foreach(list, index, partition)
        *retired |= strcmp(member_text(partition, "name"), name) == 0;
    return true;
}

/* A hidden partition is no secret from those whose jobs name it. */
static bool has_used(const Setup *setup, const Scope *scope, const char *name, bool *used, GError **error)
{
    g_autoptr(Query) query = queues_query("partition_used_by", setup, name);
    query_int(query, "user", scope->user_id);
    query_text(query, "login", scope->user);
    g_autoptr(Rows) rows = query_rows(query, setup->db, error);
    *used = rows && rows_int(rows, 0, 0, false);
    return rows != NULL;
}

static Setup *find_cluster(const QueuesContext *context, const GPtrArray *setups, const char *name,
                           GError **error)
{
    Setup *found = NULL;
    for (guint i = 0; i < setups->len; i++) {
        Setup *setup = setups->pdata[i];
        bool has_it = partition_is_shown(context->scope, setup_partition(setup, name));
        if (!has_it && !(setup_partition(setup, name) ? has_used : is_retired)(setup, context->scope, name,
                                                                               &has_it, error))
            return NULL;
        if (!has_it || (context->cluster && strcmp(context->cluster, setup->name) != 0))
            continue;
        if (found) {
            error_set(error, ERROR_USAGE, "both %s and %s have a partition %s; name the cluster", found->name,
                      setup->name, name);
            return NULL;
        }
        found = setup;
    }
    if (!found)
        error_set(error, ERROR_NOT_FOUND, "there is no partition \"%s\"", name);
    return found;
}

/* Takes `value` over. It is NULL after a failure. */
static bool set(Table *table, const char *name, json_t *value)
{
    if (value)
        table_set(table, name, value);
    return value != NULL;
}

static json_t *list_of(const char *statement, const Setup *setup, const char *name, GError **error)
{
    g_autoptr(Query) query = queues_query(statement, setup, name);
    return query_objects(query, setup->db, error);
}

static bool set_past(const Setup *setup, const char *name, Table *table, GError **error)
{
    g_autoptr(Query) waits = queues_query("partition_waits_by_hour", setup, name);
    g_autoptr(Query) history = queues_query("partition_history", setup, name);
    return queues_bound_recent(waits, setup->db, PATTERN_DAYS, error) &&
           set(table, "waits_by_hour", query_objects(waits, setup->db, error)) &&
           set(table, "history", query_object(history, setup->db, error)) &&
           set(table, "changes", list_of("partition_changes", setup, name, error));
}

static json_t *describe_access(const json_t *partition)
{
    bool by_account = member(partition, "allow_accounts"), by_qos = member(partition, "allow_qos");
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "accounts", member_ref(partition, "allow_accounts"),
                     "denied_accounts", member_ref(by_account ? NULL : partition, "deny_accounts"), "qos",
                     member_ref(partition, "allow_qos"), "denied_qos",
                     member_ref(by_qos ? NULL : partition, "deny_qos"), "unix_groups",
                     member_ref(partition, "allow_groups"));
}

static json_t *limit_in_words(json_t *limit)
{
    bool is_total = strstr(member_text(limit, "scope"), "minutes"),
         is_time = member_is(limit, "resource", "time_s");
    const char *unit = is_time ? "_s" : member_is(limit, "resource", "mem") && !is_total ? "_mib" : "";
    g_autofree char *value = queues_cell(unit, member(limit, "value"));
    json_t *row = json_copy(limit);
    json_object_set_new(row, "value", json_string(value));
    if (is_time)
        json_object_set_new(row, "resource", json_string("time"));
    return row;
}

static void note_defaults(const json_t *row, Table *table)
{
    static const char *const NOTES[][2] = {
        {"why_not", "You may not use it"},
        {"default_time_s", "Time if you ask for none"},
        {"default_mem_per_cpu_mib", "Memory for each CPU if you ask for none"},
        {"default_mem_per_node_mib", "Memory on each node if you ask for none"},
        {"max_mem_per_cpu_mib", "Most memory for each CPU"},
        {"max_mem_per_node_mib", "Most memory on each node"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(NOTES); i++) {
        g_autofree char *value =
            member(row, NOTES[i][0]) ? queues_cell(NOTES[i][0], member(row, NOTES[i][0])) : NULL;
        if (value)
            table_add_footnote(table, "%s: %s", NOTES[i][1], value);
    }
}

static bool set_live(const QueuesContext *context, Setup *setup, const char *name, const json_t *figures,
                     bool names_cluster, Table *table, GError **error)
{
    Terms terms;
    if (!terms_of_user(setup, setup_partition(setup, name), context->login, &terms, error))
        return false;
    g_autoptr(json_t) limits = limits_of(&terms);
    json_t *row = partition_row(&terms, limits, figures), *limit;
    table_set(table, "partition", row);
    size_t index;
    json_array_foreach(limits, index, limit)
        table_add_row(table,
                      table_format(table) == FORMAT_TABLE ? limit_in_words(limit) : json_incref(limit));
    note_defaults(row, table);
    json_t *hardware = list_of("partition_hardware", setup, name, error);
    if (!set(table, "hardware", hardware))
        return false;
    g_autofree char *header = batch_header(&terms, limits, row, hardware, names_cluster);
    table_set(table, "header", json_text(header));
    g_auto(GStrv) lines = g_strsplit(header, "\n", -1);
    table_add_footnote(table, "%s", "");
    for (char **line = lines; *line; line++)
        table_add_footnote(table, "%s", *line);
    table_set(table, "surprises", behaviour_surprises(&terms, limits, row, hardware));
    return set(table, "preemption", behaviour_preemption(&terms, error)) &&
           set(table, "maintenance", list_of("maintenance", setup, name, error));
}

static void set_retired(const Setup *setup, const char *name, const json_t *figures, Table *table)
{
    g_autoptr(json_t) partition = json_pack("{s:s, s:s}", "name", name, "state", "RETIRED");
    Setup bare = {.name = setup->name};
    Terms terms = {.setup = &bare, .partition = partition, .refusal = "closed"};
    table_set(table, "partition", partition_row(&terms, NULL, figures));
    table_set(table, "hardware", json_array());
    table_set(table, "header", json_null());
    table_set(table, "surprises", json_array());
    table_set(table, "preemption", json_null());
    table_set(table, "maintenance", json_array());
}

bool partition_detail_tabulate(const QueuesContext *context, const char *name, Table *table, GError **error)
{
    g_autoptr(GPtrArray) setups = setups_load(context->db, NULL, error);
    Setup *setup = setups ? find_cluster(context, setups, name, error) : NULL;
    g_autoptr(json_t) figures = setup ? partition_figures(setup, error) : NULL;
    if (!figures)
        return false;
    table_add_columns(table, LIMIT_COLUMNS);
    if (!setup_partition(setup, name))
        set_retired(setup, name, figures, table);
    else if (!set_live(context, setup, name, figures, setups->len > 1, table, error))
        return false;
    table_set(table, "access", describe_access(setup_partition(setup, name)));
    table_set(table, "prose", prose_render(context->settings, setup->name, name, context->language));
    QueuesContext of_cluster = *context;
    of_cluster.cluster = setup->name;
    return set_past(setup, name, table, error) &&
           queues_describe_sources(&of_cluster, PARTITION_PARTS, table, error);
}
