#include "core/utilisation/fleet.h"

#include <string.h>

static void set_free(void *data)
{
    NodeSet *set = data;
    g_free(set->ledger);
    g_ptr_array_unref(set->entries);
    g_free(set);
}

static NodeSet *add_set(Fleet *fleet, const char *name)
{
    NodeSet *set = g_new(NodeSet, 1);
    *set = (NodeSet){name, ledger_new(fleet->days), g_ptr_array_new()};
    g_ptr_array_add(fleet->sets, set);
    return set;
}

Fleet *fleet_new(const Days *days)
{
    Fleet *fleet = g_new(Fleet, 1);
    *fleet = (Fleet){.days = days,
                     .sets = g_ptr_array_new_with_free_func(set_free),
                     .nodes = g_ptr_array_new_with_free_func((GDestroyNotify)node_free),
                     .blocks = g_ptr_array_new(),
                     .by_name = g_hash_table_new(g_str_hash, g_str_equal),
                     .by_host = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    add_set(fleet, NULL);
    return fleet;
}

void fleet_free(Fleet *fleet)
{
    g_hash_table_unref(fleet->by_host);
    g_hash_table_unref(fleet->by_name);
    g_ptr_array_unref(fleet->blocks);
    g_ptr_array_unref(fleet->nodes);
    g_ptr_array_unref(fleet->sets);
    g_free(fleet);
}

NodeSet *fleet_set_named(Fleet *fleet, const char *name, bool makes)
{
    if (!name)
        return fleet_set(fleet, 0);
    for (guint i = 1; i < fleet->sets->len; i++)
        if (g_ascii_strcasecmp(fleet_set(fleet, i)->name, name) == 0)
            return fleet_set(fleet, i);
    return makes ? add_set(fleet, name) : NULL;
}

Node *fleet_define(Fleet *fleet, const char *name)
{
    Node *node = g_hash_table_lookup(fleet->by_name, name);
    if (node)
        return node;
    node = node_new(name);
    g_ptr_array_add(fleet->nodes, node);
    g_hash_table_insert(fleet->by_name, node->name, node);
    char *host = node_name_without_domain(name);
    if (host)
        g_hash_table_insert(fleet->by_host, host, node);
    return node;
}

Node *fleet_define_block(Fleet *fleet, const NodePattern *pattern)
{
    Node *block = fleet_define(fleet, pattern->text);
    /* The block of all names is tried last. */
    if (!block->pattern)
        g_ptr_array_insert(fleet->blocks, strcmp(pattern->text, "*") == 0 ? -1 : 0, block);
    block->pattern = pattern;
    return block;
}

static Node *block_of(const Fleet *fleet, const char *name)
{
    for (guint i = 0; i < fleet->blocks->len; i++)
        if (node_pattern_globs(((Node *)fleet->blocks->pdata[i])->pattern, name))
            return fleet->blocks->pdata[i];
    return NULL;
}

void fleet_link_blocks(Fleet *fleet)
{
    for (guint i = 0; i < fleet->nodes->len; i++) {
        Node *node = fleet->nodes->pdata[i];
        node->block = node->pattern ? NULL : block_of(fleet, node->name);
    }
}

Node *fleet_find(Fleet *fleet, const char *name)
{
    Node *node = g_hash_table_lookup(fleet->by_name, name);
    if (node)
        return node;
    g_autofree char *host = node_name_without_domain(name);
    node = host ? g_hash_table_lookup(fleet->by_name, host) : g_hash_table_lookup(fleet->by_host, name);
    return node ? node : block_of(fleet, name);
}

/* One of a block gets a Node of its own, so that what is said of it twice counts once. */
static Node *find_one(Fleet *fleet, const char *name)
{
    Node *found = fleet_find(fleet, name);
    if (!found || !found->pattern)
        return found;
    Node *node = fleet_define(fleet, name);
    node->block = found;
    return node;
}

GPtrArray *fleet_select(Fleet *fleet, const NodePattern *pattern, const char **unknown)
{
    GPtrArray *selected = g_ptr_array_new();
    for (guint i = 0; (!pattern || pattern->globs->len) && i < fleet->nodes->len; i++) {
        Node *node = fleet->nodes->pdata[i];
        if (!pattern || strcmp(node->name, pattern->text) == 0 || node_pattern_globs(pattern, node->name))
            g_ptr_array_add(selected, node);
    }
    *unknown = pattern && pattern->globs->len && !selected->len ? pattern->text : NULL;
    for (guint i = 0; pattern && i < pattern->names->len; i++) {
        Node *node = find_one(fleet, pattern->names->pdata[i]);
        if (node)
            g_ptr_array_add(selected, node);
        else if (!*unknown)
            *unknown = pattern->names->pdata[i];
    }
    return selected;
}

GArray *fleet_size_changes(const Fleet *fleet, Span within)
{
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Span));
    for (guint i = 0; i < fleet->nodes->len; i++) {
        const GArray *stints = ((const Node *)fleet->nodes->pdata[i])->stints;
        for (guint j = 0; j < 2 * stints->len; j++) {
            Span stint = g_array_index(stints, Stint, j / 2).span;
            gint64 at = j % 2 ? stint.to : stint.from;
            if (at > within.from && at < within.to)
                spans_add(&changes, (Span){at - 1, at});
        }
    }
    spans_merge(changes);
    return changes;
}
