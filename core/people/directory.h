/* The site's groups, from the people file, from Slurm and from the jobs. */
#pragma once

#include "core/base/settings.h"
#include "core/store/db.h"

typedef struct {
    json_t *groups; /* by name: objects with group, name, kind, parent and members */
    GHashTable *by_name;
} Directory;

Directory *directory_load(Db *db, GroupSource source, GError **error);
void directory_free(Directory *directory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Directory, directory_free)

/* The group with this name or, failing that, with this name in another letter case. NULL if there is none. */
json_t *directory_find(const Directory *directory, const char *name);

/* How the site spells the group that somebody typed as `name`; `name` itself if it knows none. */
const char *directory_spelling(const Directory *directory, const char *name);

/* Whether `name` is the group `top`, or one below it at any depth. */
bool directory_is_under(const Directory *directory, const char *name, const char *top);
