#include "core/import/listed_days.h"

#include "core/base/calendar.h"
#include "core/import/job_sorts.h"
#include "core/store/query.h"

#define OF_PLACE(name, of_place, of_run, spared) of_place,
static const char *const VALUES[] = {SORTS(OF_PLACE)};

ListedDays *listed_days_new(void)
{
    return g_hash_table_new(NULL, NULL);
}

void listed_days_note(ListedDays *days, gint64 listed_at)
{
    g_hash_table_add(days, GINT_TO_POINTER(listed_at / DAY_S));
}

static void name_days(Query *query, ListedDays *days)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(gint64));
    GHashTableIter each;
    g_hash_table_iter_init(&each, days);
    for (void *day; g_hash_table_iter_next(&each, &day, NULL);)
        g_array_append_vals(numbers, &(gint64){GPOINTER_TO_INT(day)}, 1);
    query_ints(query, "numbers", numbers);
    query_add(query, "days", "{numbers}::bigint[]");
}

bool listed_days_write(ListedDays *days, Db *db, GError **error)
{
    if (days && g_hash_table_size(days) == 0)
        return true;
    g_autoptr(Query) query = query_new("listed_days_write");
    query_add(query, "is_listed", IS_LISTED);
    for (size_t i = 0; i < G_N_ELEMENTS(VALUES); i++) {
        query_add(query, "values", ", (%s)::float8 AS value_%zu", VALUES[i], i);
        query_add(query, "lowest", "%smin(value_%zu)", i ? ", " : "", i);
        query_add(query, "highest", "%smax(value_%zu)", i ? ", " : "", i);
    }
    if (days)
        name_days(query, days);
    else
        query_add(query, "days",
                  "ARRAY(SELECT DISTINCT extract(epoch FROM listed_at)::bigint / 86400 FROM run)");
    return query_run(query, db, error);
}
