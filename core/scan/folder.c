#include "core/scan/folder.h"

#include <string.h>

/* A few lines of a terminal. A path can be of any length. */
enum { LONGEST_SHOWN = 512 };

Folder *folder_new(Folder *parent, const char *name, ino_t inode)
{
    size_t size = strlen(name) + 1;
    Folder *folder = g_malloc(sizeof *folder + size);
    folder->parent = parent ? folder_ref(parent) : NULL;
    folder->inode = inode;
    folder->depth = parent ? parent->depth + 1 : 0;
    folder->references = 1;
    memcpy(folder->name, name, size);
    return folder;
}

Folder *folder_ref(Folder *folder)
{
    g_atomic_int_inc(&folder->references);
    return folder;
}

/* A loop, since a tree can be deeper than the stack. */
void folder_unref(Folder *folder)
{
    while (folder && g_atomic_int_dec_and_test(&folder->references)) {
        Folder *parent = folder->parent;
        g_free(folder);
        folder = parent;
    }
}

char *folder_path(const Folder *folder, const char *entry)
{
    g_autoptr(GString) end = g_string_new(entry);
    for (; folder->depth > 1 && end->len < LONGEST_SHOWN; folder = folder->parent)
        g_string_prepend(end->len ? g_string_prepend_c(end, '/') : end, folder->name);
    if (folder->depth > 1)
        g_string_prepend(end, ".../");
    /* The first level tells whose it is. */
    while (folder->depth > 1)
        folder = folder->parent;
    return g_build_filename(folder->parent ? folder->parent->name : "", folder->name, end->str, NULL);
}
