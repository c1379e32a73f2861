/* Bytes and inodes, added up by owner and by Unix group. Not thread-safe. */
#pragma once

#include <glib.h>
#include <sys/stat.h>

typedef struct {
    gint64 bytes, files;
} Amount;

/* What one uid or gid has. */
typedef struct {
    guint id;
    Amount amount;
} Holding;

typedef struct {
    GHashTable *users, *groups; /* the values are Holdings */
    Amount total;
} Tally;

void amount_add(Amount *sum, Amount more);

Tally *tally_new(void);
void tally_free(Tally *tally);

/* Counts one inode, and the blocks that are allocated to it. */
void tally_count(Tally *tally, const struct stat *status);

void tally_merge(Tally *tally, const Tally *other);
