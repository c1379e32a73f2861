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

Db *pool_take(Pool *pool, GError **error)
{
    Db *db = take_place(pool);
    /* An idle connection learns only now that the server went away. */
    if (db && !db_begin_read(db, NULL))
        g_clear_pointer(&db, db_close);
    bool begun = db != NULL;
    if (!begun) {
        db = db_connect(pool->url, pool->timezone, DB_READER, error);
        begun = db && db_begin_read(db, error);
    }
    if (begun && schema_check(db, error))
        return db;
    pool_give_back(pool, db);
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
