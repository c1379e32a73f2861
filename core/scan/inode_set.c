#include "core/scan/inode_set.h"

/* Parts with a lock each, so that threads seldom meet, and no one table has to hold a billion keys. */
enum { PARTS = 61 };

struct SharedInodes {
    struct {
        GMutex lock;
        GHashTable *inodes;
    } parts[PARTS];
};

/* g_direct_hash() drops the upper half, and some file systems keep much of what differs there. */
static guint hash_key(const void *key)
{
    guint64 inode = GPOINTER_TO_SIZE(key);
    return (guint)(inode ^ inode >> 32);
}

GHashTable *inode_set_new(void)
{
    return g_hash_table_new(hash_key, NULL);
}

void *inode_key(ino_t inode)
{
    G_STATIC_ASSERT(sizeof inode <= sizeof(void *));
    return GSIZE_TO_POINTER(inode);
}

SharedInodes *shared_inodes_new(void)
{
    SharedInodes *set = g_new(SharedInodes, 1);
    for (int i = 0; i < PARTS; i++) {
        g_mutex_init(&set->parts[i].lock);
        set->parts[i].inodes = inode_set_new();
    }
    return set;
}

void shared_inodes_free(SharedInodes *set)
{
    for (int i = 0; i < PARTS; i++) {
        g_mutex_clear(&set->parts[i].lock);
        g_hash_table_unref(set->parts[i].inodes);
    }
    g_free(set);
}

bool shared_inodes_add(SharedInodes *set, ino_t inode)
{
    size_t part = inode % PARTS;
    g_mutex_lock(&set->parts[part].lock);
    bool is_new = g_hash_table_add(set->parts[part].inodes, inode_key(inode));
    g_mutex_unlock(&set->parts[part].lock);
    return is_new;
}
