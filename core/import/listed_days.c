#include "core/import/listed_days.h"

#include "core/base/calendar.h"
#include "core/import/job_sorts.h"
#include "core/store/query.h"

/* More than a collection touches, so that no table is made each minute. */
enum { MANY_DAYS = 60 };

#define SQL_OF(name, of_place, of_run, spared) {of_place, of_run},
static const struct {
    const char *of_place, *of_run;
} VALUES[] = {SORTS(SQL_OF)};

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

static Query *query_of_days(const char *name, ListedDays *days)
{
    Query *query = query_new(name);
    query_include(query, "read", "listed_days_read");
    query_include(query, "half", "listed_days_half");
    query_include(query, "extremes", "listed_days_extremes");
    query_add(query, "alone", IS_ALONE);
    query_add(query, "runs_of_day",
              "run AS r WHERE listed_at >= day AND listed_at < day + interval '24 h' AND " IS_LISTED);
    for (size_t i = 0; i < G_N_ELEMENTS(VALUES); i++) {
        query_add(query, "of_runs", ", min(%s)::float8 AS low_%zu, max(%s)::float8 AS high_%zu",
                  VALUES[i].of_run, i, VALUES[i].of_run, i);
        query_add(query, "of_place", ", %s, %s", VALUES[i].of_place, VALUES[i].of_place);
        query_add(query, "lowest", "%smin(low_%zu)", i ? ", " : "", i);
        query_add(query, "highest", "%smax(high_%zu)", i ? ", " : "", i);
    }
    if (days)
        name_days(query, days);
    else
        query_add(query, "days",
                  "ARRAY(SELECT DISTINCT extract(epoch FROM listed_at)::bigint / 86400 FROM run)");
    return query;
}

bool listed_days_write(ListedDays *days, Db *db, GError **error)
{
    if (days && g_hash_table_size(days) == 0)
        return true;
    bool stages = days && g_hash_table_size(days) >= MANY_DAYS;
    g_autoptr(Query) stage = query_of_days("listed_days_stage", days),
                     write = query_of_days("listed_days_write", days);
    query_add(write, "fresh", stages ? "TABLE fresh_days" : "{read}");
    return (!stages || query_run(stage, db, error)) && query_run(write, db, error);
}
