/*
 * The PostgreSQL that Quipu keeps for itself when no database is configured. Its files and its only
 * socket are in `directory`/postgres, which only its owner and root can enter.
 */
#pragma once

#include "core/base/error.h"

/* The libpq string that reaches it. The caller frees it. */
char *private_server_url(const char *directory);

/* Starts it unless it runs. Without `create`, one that does not exist is ERROR_UNAVAILABLE. */
bool private_server_start(const char *directory, bool create, GError **error);

/* Replaces this process with the server, after stopping one that runs. Returns only on failure. */
bool private_server_exec(const char *directory, GError **error);

/* Stops it if it runs, and says whether it did. */
bool private_server_stop(const char *directory, bool *was_running, GError **error);
