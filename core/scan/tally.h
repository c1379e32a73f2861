/* Bytes and inodes, added up by owner and by Unix group. Not thread-safe. */
#pragma once

#include <glib.h>
#include <sys/stat.h>

typedef struct {
    gint64 bytes, files;
} Footprint;

/* What one uid or gid has. */
typedef struct {
    guint id;
    Footprint footprint;
} Holding;

typedef struct {
    GHashTable *users, *groups; /* the values are Holdings */
    Footprint total;
} Tally;

void footprint_add(Footprint *sum, Footprint more);

Tally *tally_new(void);
void tally_free(Tally *tally);

/* Counts one inode, and the blocks that are allocated to it. */
void tally_count(Tally *tally, const struct stat *status);

void tally_merge(Tally *tally, const Tally *other);
