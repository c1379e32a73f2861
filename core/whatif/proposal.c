#include "core/whatif/proposal.h"

#include <string.h>

#include "core/base/text.h"
#include "core/parse/quantity.h"

static char *list_or_none(const char *const *names)
{
    return *names ? g_strjoinv(", ", (char **)names) : g_strdup("none");
}

static char **read_partitions(const Extent *extent, GError **error)
{
    g_autoptr(Query) query = query_new("whatif_partitions");
    query_int(query, "cluster", extent->selection->ids[KEY_CLUSTER]);
    g_autoptr(Rows) rows = query_rows(query, extent->selection->db, error);
    char **names = rows ? g_new0(char *, rows_count(rows) + 1) : NULL;
    for (int row = 0; rows && row < rows_count(rows); row++)
        names[row] = g_strdup(rows_text(rows, row, 0));
    return names;
}

static bool read_limit(char *item, const char *const *partitions, json_t *limits, GError **error)
{
    char *equals = strrchr(item, '=');
    const char *pattern = equals ? item : "*", *time = equals ? g_strstrip(equals + 1) : item;
    if (equals) {
        *equals = '\0';
        g_strchomp(item);
    }
    gint64 seconds;
    if (!quantity_parse_time_limit(time, &seconds))
        return fail(error, ERROR_USAGE,
                    "time limit: \"%s\" is not a time; write PARTITION=TIME, with a time as sbatch takes it: "
                    "90 (minutes), 12:00:00, 1-0 (days-hours) or 1-12:30",
                    time);
    bool matched = false;
    for (const char *const *name = partitions; *name; name++) {
        if (!g_pattern_match_simple(pattern, *name))
            continue;
        matched = true;
        if (seconds == G_MAXINT32)
            json_object_del(limits, *name);
        else
            json_object_set_new(limits, *name, json_integer(seconds));
    }
    g_autofree char *known = list_or_none(partitions);
    return matched || fail(error, ERROR_USAGE, "time limit: \"%s\" matches no partition; the cluster has %s",
                           pattern, known);
}

json_t *proposal_read_limits(const Extent *extent, const char *text, GError **error)
{
    g_auto(GStrv) items = text_split_list(text);
    g_auto(GStrv) partitions = read_partitions(extent, error);
    if (!partitions)
        return NULL;
    g_autoptr(json_t) limits = json_object();
    for (char **item = items; *item; item++)
        if (!read_limit(*item, (const char *const *)partitions, limits, error))
            return NULL;
    return g_steal_pointer(&limits);
}

void proposal_define_limits(Query *query, const json_t *limits)
{
    g_autoptr(GString) text = g_string_new(NULL);
    json_append(text, limits);
    query_text(query, "limits_by_name", text->str);
    query_include(query, "limits", "whatif_limits");
}

static bool read_count(char *item, json_t *gpus, GError **error)
{
    char *equals = strrchr(item, '=');
    gint64 count;
    if (!equals ||
        !g_ascii_string_to_signed(g_strstrip(equals + 1), 10, 0, PROPOSAL_MOST_UNITS, &count, NULL))
        return fail(error, ERROR_USAGE, "gpus: \"%s\" is not a type and a whole number; write it as a100=6",
                    item);
    *equals = '\0';
    /* Accounting has types in lower case, whatever gres.conf says. */
    g_autofree char *type = g_ascii_strdown(g_strchomp(item), -1);
    if (member(gpus, type))
        return fail(error, ERROR_USAGE, "gpus: the type \"%s\" is given twice; keep one", item);
    json_object_set_new(gpus, type, json_integer(count));
    return true;
}

json_t *proposal_read_gpus(const char *text, GError **error)
{
    g_auto(GStrv) items = text_split_list(text);
    g_autoptr(json_t) gpus = json_object();
    for (char **item = items; *item; item++)
        if (!read_count(*item, gpus, error))
            return NULL;
    return g_steal_pointer(&gpus);
}

bool proposal_check_gpus(json_t *gpus, const char *const *known, GError **error)
{
    g_autofree char *list = list_or_none(known);
    const char *type;
    const json_t *count;
    json_object_foreach(gpus, type, count)
        if (!g_strv_contains(known, type))
            return fail(error, ERROR_USAGE,
                        "gpus: no job or node of the period has the type \"%s\"; they have %s", type, list);
    return true;
}
