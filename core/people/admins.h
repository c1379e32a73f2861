/* The [access] admins setting. */
#pragma once

#include <stdbool.h>

/* Whether `user` is root, or is in `admins`: logins and @unixgroups, comma-separated, or NULL. */
bool admins_include(const char *admins, const char *user);
