#include "core/scan/cursor.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/scan/inode_set.h"

struct Cursor {
    int top;
    dev_t device;
    Folder *folder; /* NULL outside the tree */
    int here;
    int above;         /* -1, or the parent. Most directories are leaves, and this is the way out of them */
    GHashTable *trail; /* the inodes from the top to here */
    GPtrArray *route;
};

Cursor *cursor_new(int top, dev_t device)
{
    Cursor *cursor = g_new(Cursor, 1);
    *cursor = (Cursor){.top = top,
                       .device = device,
                       .here = -1,
                       .above = -1,
                       .trail = inode_set_new(),
                       .route = g_ptr_array_new()};
    return cursor;
}

static void close_if_open(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static void leave_tree(Cursor *cursor)
{
    close_if_open(&cursor->here);
    close_if_open(&cursor->above);
    g_clear_pointer(&cursor->folder, folder_unref);
    g_hash_table_remove_all(cursor->trail);
}

void cursor_free(Cursor *cursor)
{
    leave_tree(cursor);
    g_hash_table_unref(cursor->trail);
    g_ptr_array_unref(cursor->route);
    g_free(cursor);
}

static void set_folder(Cursor *cursor, Folder *folder)
{
    Folder *before = cursor->folder;
    cursor->folder = folder_ref(folder);
    folder_unref(before);
}

/* If a directory was moved with the cursor in it, ".." leads elsewhere, perhaps out of the tree. */
static bool open_above(Cursor *cursor)
{
    struct stat status;
    cursor->above = openat(cursor->here, "..", O_PATH | O_DIRECTORY | O_CLOEXEC);
    return cursor->above >= 0 && fstat(cursor->above, &status) == 0 && status.st_dev == cursor->device &&
           status.st_ino == cursor->folder->parent->inode;
}

static void go_up(Cursor *cursor)
{
    if (cursor->above < 0 && !open_above(cursor)) {
        leave_tree(cursor);
        return;
    }
    close(cursor->here);
    cursor->here = cursor->above;
    cursor->above = -1;
    g_hash_table_remove(cursor->trail, inode_key(cursor->folder->inode));
    set_folder(cursor, cursor->folder->parent);
}

static bool go_down(Cursor *cursor, Folder *folder)
{
    close_if_open(&cursor->above);
    int below = openat(folder->parent ? cursor->here : cursor->top, folder->parent ? folder->name : ".",
                       O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (below < 0)
        return false;
    cursor->above = cursor->here;
    cursor->here = below;
    g_hash_table_add(cursor->trail, inode_key(folder->inode));
    set_folder(cursor, folder);
    return true;
}

int cursor_move(Cursor *cursor, Folder *folder)
{
    GPtrArray *route = cursor->route;
    g_ptr_array_set_size(route, 0);
    /* Both ends climb until they meet, which at the latest is outside the tree. */
    while (folder != cursor->folder) {
        if (cursor->folder && (!folder || cursor->folder->depth > folder->depth)) {
            go_up(cursor);
        } else {
            g_ptr_array_add(route, folder);
            folder = folder->parent;
        }
    }
    for (guint step = route->len; step > 0; step--)
        if (!go_down(cursor, route->pdata[step - 1]))
            return -1;
    return cursor->here;
}

bool cursor_is_within(const Cursor *cursor, ino_t inode)
{
    return g_hash_table_contains(cursor->trail, inode_key(inode));
}
