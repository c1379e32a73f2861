#include "core/scan/tally.h"

void footprint_add(Footprint *sum, Footprint more)
{
    sum->bytes += more.bytes;
    sum->files += more.files;
}

Tally *tally_new(void)
{
    Tally *tally = g_new0(Tally, 1);
    tally->users = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, g_free);
    tally->groups = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, g_free);
    return tally;
}

void tally_free(Tally *tally)
{
    g_hash_table_unref(tally->users);
    g_hash_table_unref(tally->groups);
    g_free(tally);
}

static void charge(GHashTable *holdings, guint id, Footprint footprint)
{
    Holding *holding = g_hash_table_lookup(holdings, &id);
    if (!holding) {
        holding = g_new0(Holding, 1);
        holding->id = id;
        g_hash_table_insert(holdings, &holding->id, holding);
    }
    footprint_add(&holding->footprint, footprint);
}

void tally_count(Tally *tally, const struct stat *status)
{
    /* st_blocks is in this unit whatever the file system's own blocks are. */
    Footprint footprint = {.bytes = (gint64)status->st_blocks * S_BLKSIZE, .files = 1};
    charge(tally->users, status->st_uid, footprint);
    charge(tally->groups, status->st_gid, footprint);
    footprint_add(&tally->total, footprint);
}

static void merge_holdings(GHashTable *holdings, GHashTable *others)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, others);
    for (Holding *other; g_hash_table_iter_next(&each, NULL, (void **)&other);)
        charge(holdings, other->id, other->footprint);
}

void tally_merge(Tally *tally, const Tally *other)
{
    merge_holdings(tally->users, other->users);
    merge_holdings(tally->groups, other->groups);
    footprint_add(&tally->total, other->total);
}
