#include "server/service/quota.h"

struct Quota {
    int limit;
    GMutex lock;
    GCond given_back;
    GHashTable *held; /* by name; one that holds nothing has no entry */
};

Quota *quota_new(int limit)
{
    Quota *quota = g_new0(Quota, 1);
    quota->limit = limit;
    quota->held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_mutex_init(&quota->lock);
    g_cond_init(&quota->given_back);
    return quota;
}

void quota_free(Quota *quota)
{
    g_hash_table_unref(quota->held);
    g_mutex_clear(&quota->lock);
    g_cond_clear(&quota->given_back);
    g_free(quota);
}

static bool take_while_locked(Quota *quota, const char *name)
{
    int *held = g_hash_table_lookup(quota->held, name);
    if (!held) {
        held = g_new0(int, 1);
        g_hash_table_insert(quota->held, g_strdup(name), held);
    }
    if (*held == quota->limit)
        return false;
    ++*held;
    return true;
}

bool quota_try_take(Quota *quota, const char *name)
{
    g_mutex_lock(&quota->lock);
    bool taken = take_while_locked(quota, name);
    g_mutex_unlock(&quota->lock);
    return taken;
}

void quota_take(Quota *quota, const char *name)
{
    g_mutex_lock(&quota->lock);
    while (!take_while_locked(quota, name))
        g_cond_wait(&quota->given_back, &quota->lock);
    g_mutex_unlock(&quota->lock);
}

void quota_give_back(Quota *quota, const char *name)
{
    g_mutex_lock(&quota->lock);
    int *held = g_hash_table_lookup(quota->held, name);
    if (--*held == 0)
        g_hash_table_remove(quota->held, name);
    g_cond_broadcast(&quota->given_back);
    g_mutex_unlock(&quota->lock);
}
