/* This machine's names for uids and gids. Not thread-safe. */
#pragma once

#include <glib.h>

/* NULL if it has none. A name lasts until the next look-up. */
const char *unix_user_name(guint uid);
const char *unix_group_name(guint gid);
