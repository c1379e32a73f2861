/* The numbered migrations of sql/migrations, and whether a database has had them. */
#pragma once

#include "core/store/db.h"

/* Applies those that are pending, all or none. A database from a newer Quipu is refused untouched. */
bool schema_migrate(Db *db, int *applied, GError **error);

/* Fails with ERROR_UNAVAILABLE unless the database is at this program's version. */
bool schema_check(Db *db, GError **error);
