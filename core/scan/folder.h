/* A directory that the walk has found. It knows its name and its parent, so no path is ever built to open it.
 */
#pragma once

#include <glib.h>
#include <sys/types.h>

typedef struct Folder Folder;

/* Threads share it, and only `references` changes. */
struct Folder {
    Folder *parent; /* NULL for the top of the tree */
    ino_t inode;
    guint depth;
    int references;
    char name[]; /* for the top, its path as it was given */
};

/* It keeps `parent` alive. */
Folder *folder_new(Folder *parent, const char *name, ino_t inode);

Folder *folder_ref(Folder *folder);
void folder_unref(Folder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Folder, folder_unref)

/* For a message: the path of `entry` in it, or its own for NULL. The middle of a long one is left out. */
char *folder_path(const Folder *folder, const char *entry);
