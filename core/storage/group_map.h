/* The site file that says whose a project, a fileset, a directory or a Unix group is. See
 * docs/reference/storage.md. */
#pragma once

#include "core/people/directory.h"

typedef struct GroupMap GroupMap;

/* Faults of the file are appended to the list `problems`. `directory` must outlive the map. */
GroupMap *group_map_read(const Settings *settings, const Directory *directory, json_t *problems);
void group_map_free(GroupMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GroupMap, group_map_free)

/* The holder's group: by the file, else the known one that it is named after. NULL if there is none. */
const char *group_map_find(const GroupMap *map, const char *filesystem, const char *kind, const char *name);
