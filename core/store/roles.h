/* Prepares a site's own PostgreSQL: a database, a role that writes it, and a role that only reads it. */
#pragma once

#include "core/base/error.h"

typedef struct {
    const char *name;
    bool renews_password;
    char *password; /* set if it was given one now. The caller frees it */
} Role;

/*
 * `url` reaches the server as a role that may create roles and databases. What exists is kept, so it can be
 * run again; a password that was set is in its Role even after a failure.
 */
bool roles_create(const char *url, const char *database, Role *writer, Role *reader, GError **error);
