/* Slurm's lists of nodes, such as `cpu[01-08,12],rack[1-2]gpu[1-4]`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

bool host_list_has(const char *list, const char *name);

/* At most the first `most` names, which belong to `names`. */
GPtrArray *host_list_expand(const char *list, guint most, GStringChunk *names);
