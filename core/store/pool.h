/* Reading connections that threads share. They are opened when needed, so a restart heals itself. */
#pragma once

#include "core/store/db.h"

typedef struct Pool Pool;

Pool *pool_new(const char *url, const char *timezone, int size);
void pool_free(Pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

/* Waits for a connection, and starts a reading transaction on a database of the right version. */
Db *pool_take(Pool *pool, GError **error);

/* Ends the transaction and returns the connection. */
void pool_give_back(Pool *pool, Db *db);
