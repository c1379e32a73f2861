#include "core/store/pool.h"

#include "core/store/schema.h"

struct Pool {
    char *url;
    char *timezone;
    GMutex lock;
    GCond returned;
    GQueue idle;
    int free_places;
};

Pool *pool_new(const char *url, const char *timezone, int size)
{
    Pool *pool = g_new0(Pool, 1);
    pool->url = g_strdup(url);
    pool->timezone = g_strdup(timezone);
    pool->free_places = size;
    g_mutex_init(&pool->lock);
    g_cond_init(&pool->returned);
    return pool;
}

void pool_free(Pool *pool)
{
    for (Db *db; (db = g_queue_pop_head(&pool->idle));)
        db_close(db);
    g_mutex_clear(&pool->lock);
    g_cond_clear(&pool->returned);
    g_free(pool->url);
    g_free(pool->timezone);
    g_free(pool);
}

/* Takes a place, and the idle connection that was used last, if there is one. */
static Db *take_place(Pool *pool)
{
    g_mutex_lock(&pool->lock);
    while (pool->free_places == 0)
        g_cond_wait(&pool->returned, &pool->lock);
    pool->free_places--;
    Db *db = g_queue_pop_head(&pool->idle);
    g_mutex_unlock(&pool->lock);
    return db;
}

/* They are likely to be as dead as the one that was tried, and each would take as long to show it. */
static void close_idle(Pool *pool)
{
    g_mutex_lock(&pool->lock);
    GList *idle = pool->idle.head;
    g_queue_init(&pool->idle);
    g_mutex_unlock(&pool->lock);
    g_list_free_full(idle, (GDestroyNotify)db_close);
}

static bool begin(Db *db, GError **error)
{
    return db_begin_read(db, error) && schema_check(db, error);
}

/* Even after a failure, there may be a connection to give back. */
static Db *connect_and_begin(const Pool *pool, GError **error)
{
    Db *db = db_connect(pool->url, pool->timezone, DB_READER, error);
    if (db)
        begin(db, error);
    return db;
}

/* Once a host has answered, libpq tries no other. So one that dies just then takes a second attempt. */
static Db *connect_anew(const Pool *pool, GError **error)
{
    gint64 began = g_get_monotonic_time();
    g_autoptr(GError) cause = NULL;
    Db *db = connect_and_begin(pool, &cause);
    bool has_waited = g_get_monotonic_time() - began > (gint64)DB_PATIENCE_S * G_USEC_PER_SEC / 2;
    if (cause && !has_waited && (!db || db_was_interrupted(db))) {
        g_clear_pointer(&db, db_close);
        return connect_and_begin(pool, error);
    }
    if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    return db;
}

Db *pool_take(Pool *pool, GError **error)
{
    Db *db = take_place(pool);
    g_autoptr(GError) cause = NULL;
    /* An idle connection learns only now that the server went away. */
    if (db && !begin(db, &cause) && db_was_interrupted(db)) {
        g_clear_error(&cause);
        g_clear_pointer(&db, db_close);
        close_idle(pool);
    }
    if (!db)
        db = connect_anew(pool, &cause);
    if (!cause)
        return db;
    pool_give_back(pool, db);
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

void pool_give_back(Pool *pool, Db *db)
{
    if (db && !db_rollback(db))
        g_clear_pointer(&db, db_close);
    g_mutex_lock(&pool->lock);
    if (db)
        g_queue_push_head(&pool->idle, db);
    pool->free_places++;
    g_cond_signal(&pool->returned);
    g_mutex_unlock(&pool->lock);
}
