#include "core/import/known_clusters.h"

#include <string.h>

#include "core/store/labels.h"
#include "core/store/query.h"

bool known_clusters_check_option(const char *asked, GError **error)
{
    return !asked || (*asked && strlen(asked) <= LABEL_MAX_SIZE && g_utf8_validate(asked, -1, NULL)) ||
           fail(error, ERROR_USAGE, "--cluster needs a name of 1 to %d bytes of UTF-8", LABEL_MAX_SIZE);
}

Rows *known_clusters_load(Db *db, GError **error)
{
    g_autoptr(Query) query = query_new("cluster_list");
    return query_rows(query, db, error);
}

const char *known_clusters_choose(const Rows *known, const char *asked, const char *file, GError **error)
{
    int count = rows_count(known);
    if (asked)
        return asked;
    if (count <= 1)
        return count ? rows_text(known, 0, 0) : DEFAULT_CLUSTER;
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", rows_text(known, i, 0));
    error_set(error, ERROR_INPUT,
              "%s: it names no cluster, and several are known (%s); choose with --cluster", file, names->str);
    return NULL;
}

bool known_clusters_only_default(const Rows *known, const char *cluster)
{
    return rows_count(known) == 1 && strcmp(cluster, DEFAULT_CLUSTER) != 0 &&
           strcmp(rows_text(known, 0, 0), DEFAULT_CLUSTER) == 0;
}
