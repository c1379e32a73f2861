#include "core/store/db.h"

#include <errno.h>
#include <libpq-fe.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>

#include "core/store/pg_folder.h"

/* Queries are assembled from fragments, so their number is large but a site uses few. */
enum { MAX_PREPARED = 256 };

/* "quipu" in ASCII. */
#define WRITER_LOCK "487301542005"

/* A server that hangs keeps to no limit of its own. So long a reader waits for a query, if not a quick one.
 */
enum { QUERY_PATIENCE_S = DB_QUERY_LIMIT_S + DB_PATIENCE_S };

/* Each end notices in a minute that the other's machine has gone, and with it a writer's hold on the lock. */
#define KEEPALIVE_IDLE_S "30"
#define KEEPALIVE_INTERVAL_S "10"
#define KEEPALIVE_COUNT "3"

struct Db {
    PGconn *connection;
    DbRole role;
    GHashTable *prepared; /* SQL to statement name */
    DbGuard guard;
    int silent_s; /* how long it waited, if it gave the server up */
    bool was_interrupted;
};

/* By the beginning of the SQLSTATE. */
static const struct {
    const char *state;
    ErrorCode code;
    bool interrupts;
    const char *next_step;
} ANSWERS[] = {
    {"40001", ERROR_UNAVAILABLE, true, "; try again, and on a standby set hot_standby_feedback = on"},
    {"40P01", ERROR_UNAVAILABLE, true, "; try again"},
    {"42501", ERROR_FAILED, false, "; to write, [database] url must name the role that owns it"},
    {"53100", ERROR_UNAVAILABLE, false, "; make room on its disk, and try again"},
    {"53", ERROR_UNAVAILABLE, false, ""},
    {"", ERROR_FAILED, false, ""},
};

static bool report_loss(Db *db, const char *message, GError **error)
{
    db->was_interrupted = true;
    if (db->silent_s)
        error_set(error, ERROR_UNAVAILABLE, "cannot reach the database: it gave no answer within %d s",
                  db->silent_s);
    else
        error_set(error, ERROR_UNAVAILABLE, "cannot reach the database: %s", message);
    /* The private server's socket is in its folder. One that a full disk stops may have no time to say so. */
    if (PQhost(db->connection))
        pg_folder_blame_disk(PQhost(db->connection), error);
    return false;
}

static bool report(Db *db, const PGresult *result, GError **error)
{
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *primary = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    g_autofree char *message = g_strstrip(g_strdup(primary ? primary : PQerrorMessage(db->connection)));
    g_strdelimit(message, "\n\t", ' ');
    if (g_strcmp0(state, "57014") == 0 && db->role == DB_READER)
        return fail(error, ERROR_LIMIT, "the query passed the limit of %d s; ask for a shorter period",
                    DB_QUERY_LIMIT_S);
    if (PQstatus(db->connection) != CONNECTION_OK || !state || g_str_has_prefix(state, "57P"))
        return report_loss(db, message, error);
    size_t kind = 0;
    while (!g_str_has_prefix(state, ANSWERS[kind].state))
        kind++;
    db->was_interrupted |= ANSWERS[kind].interrupts;
    return fail(error, ANSWERS[kind].code, "the database answered: %s%s", message, ANSWERS[kind].next_step);
}

/* Until PQgetResult() need not wait. Hanging up on a silent server makes libpq fail as if it had gone. */
static void await_result(Db *db, int patience_s)
{
    PGconn *connection = db->connection;
    for (int unsent; (unsent = PQflush(connection)) > 0 || (unsent == 0 && PQisBusy(connection));) {
        struct pollfd socket = {.fd = PQsocket(connection), .events = unsent ? POLLIN | POLLOUT : POLLIN};
        if (socket.fd >= 0 && TEMP_FAILURE_RETRY(poll(&socket, 1, patience_s * 1000)) == 0) {
            db->silent_s = patience_s;
            shutdown(socket.fd, SHUT_RDWR);
        }
        if (!PQconsumeInput(connection))
            return;
    }
}

/* The first failure of what was sent, or else its last result. A writer's statement may take any time. */
static PGresult *last_result(Db *db, int patience_s)
{
    PGresult *kept = NULL;
    do {
        if (db->role == DB_READER)
            await_result(db, patience_s);
        PGresult *next = PQgetResult(db->connection);
        if (!next)
            break;
        bool has_failed = kept && PQresultStatus(kept) == PGRES_FATAL_ERROR;
        PQclear(has_failed ? next : kept);
        kept = has_failed ? kept : next;
    } while (PQresultStatus(kept) != PGRES_COPY_IN && PQstatus(db->connection) == CONNECTION_OK);
    return kept;
}

/* `sent` is what libpq said to the sending. NULL unless the statement succeeds. */
static PGresult *receive(Db *db, bool sent, int patience_s, GError **error)
{
    PGresult *result = sent ? last_result(db, patience_s) : NULL;
    ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK || status == PGRES_COPY_IN)
        return result;
    report(db, result, error);
    PQclear(result);
    return NULL;
}

static bool succeeded(Db *db, bool sent, int patience_s, GError **error)
{
    g_autoptr(Rows) result = (Rows *)receive(db, sent, patience_s, error);
    return result != NULL;
}

static bool run_quick(Db *db, const char *sql, GError **error)
{
    return succeeded(db, PQsendQuery(db->connection, sql), DB_PATIENCE_S, error);
}

static bool refuse_password(const char *url, GError **error)
{
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool found = false;
    for (const PQconninfoOption *option = options; option && option->keyword; option++)
        found |= strcmp(option->keyword, "password") == 0 && option->val;
    PQconninfoFree(options);
    return !found || fail(error, ERROR_INPUT,
                          "[database] url holds a password, but users can read the settings; "
                          "put it in a libpq password file and name that with passfile=");
}

static void ignore_notice(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const char *message)
{
}

static bool configure(Db *db, const char *timezone, GError **error)
{
    /* The best plan depends on who asks and for how long a period, and JIT costs more than it saves. */
    const char *sql =
        "SELECT set_config('TimeZone', $1, false), set_config('DateStyle', 'ISO', false),"
        " set_config('default_transaction_read_only', $2, false),"
        " set_config('statement_timeout', $3, false), set_config('jit', 'off', false),"
        " set_config('plan_cache_mode', 'force_custom_plan', false),"
        " set_config('work_mem', '64MB', false), set_config('parallel_tuple_cost', '0.01', false),"
        " set_config('tcp_keepalives_idle', '" KEEPALIVE_IDLE_S "', false),"
        " set_config('tcp_keepalives_interval', '" KEEPALIVE_INTERVAL_S "', false),"
        " set_config('tcp_keepalives_count', '" KEEPALIVE_COUNT "', false)";
    bool reads = db->role == DB_READER;
    const char *values[] = {timezone, reads ? "on" : "off", reads ? G_STRINGIFY(DB_QUERY_LIMIT_S) "s" : "0"};
    PQsetNoticeProcessor(db->connection, ignore_notice, NULL);
    PQsetnonblocking(db->connection, reads);
    /* Else a killed writer's statement runs to its end, and holds the lock. PostgreSQL 13 cannot check. */
    if (!reads && PQserverVersion(db->connection) >= 140000)
        run_quick(db, "SET client_connection_check_interval = '1s'", NULL);
    return succeeded(db, PQsendQueryParams(db->connection, sql, 3, NULL, values, NULL, NULL, 0),
                     DB_PATIENCE_S, error);
}

static PGconn *open_connection(const char *url, const char *database, DbRole role)
{
    /* Before 14, libpq knows only the wider word, which also passes over a role that is set to read. */
    const char *primary = PQlibVersion() >= 140000 ? "primary" : "read-write";
    /* A later one wins unless it is NULL, so the URL can change those before it, and no others. */
    const char *const options[][2] = {
        {"connect_timeout", G_STRINGIFY(DB_PATIENCE_S)},
        {"keepalives_idle", KEEPALIVE_IDLE_S},
        {"keepalives_interval", KEEPALIVE_INTERVAL_S},
        {"keepalives_count", KEEPALIVE_COUNT},
        {"fallback_application_name", "quipu"},
        {"dbname", url},
        {"dbname", database},
        {"client_encoding", "UTF8"},
        {"target_session_attrs", role == DB_WRITER ? primary : NULL},
    };
    const char *keys[G_N_ELEMENTS(options) + 1] = {0}, *values[G_N_ELEMENTS(options) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        keys[i] = options[i][0];
        values[i] = options[i][1];
    }
    return PQconnectdbParams(keys, values, true);
}

static Db *connect_to(const char *url, const char *database, const char *timezone, DbRole role,
                      GError **error)
{
    if (!refuse_password(url, error))
        return NULL;
    g_autoptr(Db) db = g_new0(Db, 1);
    db->connection = open_connection(url, database, role);
    db->role = role;
    db->prepared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (PQstatus(db->connection) != CONNECTION_OK) {
        report(db, NULL, error);
        return NULL;
    }
    return configure(db, timezone, error) ? g_steal_pointer(&db) : NULL;
}

Db *db_connect(const char *url, const char *timezone, DbRole role, GError **error)
{
    return connect_to(url, NULL, timezone, role, error);
}

Db *db_connect_beside(const char *url, const char *database, GError **error)
{
    return connect_to(url, database, "UTC", DB_WRITER, error);
}

char *db_hash_password(Db *db, const char *role, const char *password, GError **error)
{
    char *hashed = PQencryptPasswordConn(db->connection, password, role, "scram-sha-256"),
         *copy = g_strdup(hashed);
    if (!hashed)
        report(db, NULL, error);
    PQfreemem(hashed);
    return copy;
}

void db_close(Db *db)
{
    PQfinish(db->connection);
    g_hash_table_unref(db->prepared);
    g_free(db);
}

bool db_run(Db *db, const char *sql, GError **error)
{
    return succeeded(db, PQsendQuery(db->connection, sql), QUERY_PATIENCE_S, error);
}

bool db_begin_read(Db *db, GError **error)
{
    db->was_interrupted = false;
    return run_quick(db, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", error);
}

bool db_was_interrupted(const Db *db)
{
    return db->was_interrupted;
}

void db_guard_writes(Db *db, DbGuard guard)
{
    db->guard = guard;
}

bool db_begin_write(Db *db, GError **error)
{
    return db_run(db, "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(" WRITER_LOCK ")",
                  error) &&
           (!db->guard || db->guard(db, error));
}

bool db_commit(Db *db, GError **error)
{
    if (db_run(db, "COMMIT", error))
        return true;
    if (PQstatus(db->connection) != CONNECTION_OK)
        g_prefix_error(error, "it is not known whether this was stored, and it is safe to run it again: ");
    return false;
}

bool db_rollback(Db *db)
{
    return run_quick(db, "ROLLBACK", NULL);
}

static const char *prepare(Db *db, const char *sql, GError **error)
{
    const char *known = g_hash_table_lookup(db->prepared, sql);
    if (known)
        return known;
    if (g_hash_table_size(db->prepared) == MAX_PREPARED) {
        if (!db_run(db, "DEALLOCATE ALL", error))
            return NULL;
        g_hash_table_remove_all(db->prepared);
    }
    g_autofree char *name = g_strdup_printf("q%u", g_hash_table_size(db->prepared));
    if (!succeeded(db, PQsendPrepare(db->connection, name, sql, 0, NULL), QUERY_PATIENCE_S, error))
        return NULL;
    g_hash_table_insert(db->prepared, g_strdup(sql), name);
    return g_steal_pointer(&name);
}

Rows *db_execute(Db *db, const char *sql, const GPtrArray *values, bool binary, GError **error)
{
    const char *name = prepare(db, sql, error);
    if (!name)
        return NULL;
    bool sent = PQsendQueryPrepared(db->connection, name, (int)values->len,
                                    (const char *const *)values->pdata, NULL, NULL, binary);
    return (Rows *)receive(db, sent, QUERY_PATIENCE_S, error);
}

/* So many cells fit a socket's buffer, so the server can send a batch while the last is read. */
enum { BATCH_CELLS = 20000, FIRST_BATCH_ROWS = 500 };

static bool ask_for_batch(Db *db, int rows, GError **error)
{
    g_autofree char *sql = g_strdup_printf("FETCH %d FROM scanned", rows);
    return PQsendQueryParams(db->connection, sql, 0, NULL, NULL, NULL, NULL, true) || report(db, NULL, error);
}

bool db_scan(Db *db, const char *sql, const GPtrArray *values, RowReader read, void *data, GError **error)
{
    g_autofree char *declaration = g_strconcat("DECLARE scanned NO SCROLL CURSOR FOR\n", sql, NULL);
    g_autoptr(Rows) declared = db_execute(db, declaration, values, false, error);
    if (!declared || !ask_for_batch(db, FIRST_BATCH_ROWS, error))
        return false;
    for (;;) {
        g_autoptr(Rows) rows = (Rows *)receive(db, true, QUERY_PATIENCE_S, error);
        if (!rows || rows_count(rows) == 0)
            return rows && db_run(db, "CLOSE scanned", error);
        if (!ask_for_batch(db, BATCH_CELLS / rows_width(rows), error))
            return false;
        for (int row = 0, count = rows_count(rows); row < count; row++)
            read(data, rows, row);
    }
}

bool db_copy_begin(Db *db, const char *sql, GError **error)
{
    return db_run(db, sql, error);
}

bool db_copy_send(Db *db, const void *data, size_t size, GError **error)
{
    return PQputCopyData(db->connection, data, (int)size) == 1 || report(db, NULL, error);
}

bool db_copy_end(Db *db, GError **error)
{
    return succeeded(db, PQputCopyEnd(db->connection, NULL) == 1, QUERY_PATIENCE_S, error);
}
