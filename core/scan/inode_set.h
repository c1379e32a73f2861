/* Sets of the inode numbers of one file system. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

/* For one thread. Its keys come from inode_key(), and need no memory of their own. */
GHashTable *inode_set_new(void);
void *inode_key(ino_t inode);

/* For many threads. */
typedef struct SharedInodes SharedInodes;

SharedInodes *shared_inodes_new(void);
void shared_inodes_free(SharedInodes *set);

/* False if it was there already. */
bool shared_inodes_add(SharedInodes *set, ino_t inode);
