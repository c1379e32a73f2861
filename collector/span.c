#include "collector/span.h"

#include "core/base/calendar.h"
#include "core/store/query.h"

/*
 * slurmdbd cannot say when its first job ended, and it may purge events sooner than jobs. So the search goes
 * on for this long past the oldest sign of life, which outlasts a summer's shutdown.
 */
#define LONGEST_SILENCE_S (45 * DAY_S)

static Rows *ask(Db *db, const char *statement, const char *cluster, GError **error)
{
    g_autoptr(Query) query = query_new(statement);
    query_text(query, "cluster", cluster);
    return query_rows(query, db, error);
}

bool span_read(Db *db, const char *cluster, Span *span, GError **error)
{
    g_autoptr(Rows) rows = ask(db, "collect_span", cluster, error);
    *span = (Span){0};
    if (rows && rows_count(rows))
        *span = (Span){rows_int(rows, 0, 0, 0), rows_int(rows, 0, 1, 0), rows_int(rows, 0, 2, 0),
                       rows_int(rows, 0, 3, 0)};
    return rows != NULL;
}

bool span_extend(Db *db, const char *cluster, const Span *more, GError **error)
{
    g_autoptr(Query) query = query_new("collect_extend_span");
    query_text(query, "cluster", cluster);
    query_int(query, "first", more->first);
    query_int(query, "last", more->last);
    query_int(query, "since", more->since);
    query_int(query, "oldest_sign", more->oldest_sign);
    return query_run(query, db, error);
}

gint64 span_goal(const Span *span)
{
    return span->since ? span->since : MAX(span->oldest_sign - LONGEST_SILENCE_S, 1);
}

bool span_claim_history(Db *db, const char *cluster, bool *mine, GError **error)
{
    g_autoptr(Rows) rows = ask(db, "collect_claim_history", cluster, error);
    *mine = rows && rows_int(rows, 0, 0, false);
    return rows != NULL;
}
