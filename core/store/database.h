/* The site's database: the one in the settings, or else the private server, started if need be. */
#pragma once

#include "core/base/settings.h"
#include "core/store/db.h"
#include "core/store/pool.h"

/* A writing connection. Creates the private server, and applies pending migrations, which it counts. */
Db *database_open_writer(const Settings *settings, int *migrations, GError **error);

/* A pool of `size` readers. Creates nothing, and connects only when it is used. */
Pool *database_open_pool(const Settings *settings, int size, GError **error);
