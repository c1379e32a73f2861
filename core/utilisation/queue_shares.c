#include "core/utilisation/queue_shares.h"

#include <string.h>

#include "core/cluster/terms.h"
#include "core/usage/usage.h"

/* Adds those whom the partition admits to the object `logins`. */
static bool admit(Setup *setup, const json_t *partition, json_t *logins, GError **error)
{
    const char *login;
    json_t *associations;
    json_object_foreach(setup->users, login, associations) {
        Terms terms;
        if (!terms_of_user(setup, partition, login, &terms, error))
            return false;
        if (!terms.refusal && strcmp(login, "root") != 0)
            json_object_set_new(logins, login, json_true());
    }
    return true;
}

/* Clusters may have partitions of one name. Such a name gets the logins of all or, if one is unknown, null.
 */
static bool add_cluster(Setup *setup, json_t *by_partition, GError **error)
{
    if (!setup_load_all_associations(setup, error))
        return false;
    size_t index;
    const json_t *partition;
    json_array_foreach(setup->partitions, index, partition) {
        const char *name = member_text(partition, "name");
        if (!setup_knows(setup, "associations") || member(partition, "allow_groups"))
            json_object_set_new(by_partition, name, json_null());
        else if (!json_object_get(by_partition, name))
            json_object_set_new(by_partition, name, json_object());
        if (member(by_partition, name) && !admit(setup, partition, member(by_partition, name), error))
            return false;
    }
    return true;
}

json_t *queue_shares_access(const Selection *selection, GError **error)
{
    g_autoptr(GPtrArray) setups = setups_load(selection->db, selection->filter.names[KEY_CLUSTER], error);
    if (!setups)
        return NULL;
    g_autoptr(json_t) by_partition = json_object();
    for (guint i = 0; i < setups->len; i++)
        if (!add_cluster(setups->pdata[i], by_partition, error))
            return NULL;
    json_t *counts = json_object(), *logins;
    const char *name;
    json_object_foreach(by_partition, name, logins)
        if (json_is_object(logins))
            json_object_set_new(counts, name, json_integer((json_int_t)json_object_size(logins)));
    return counts;
}

static int compare_hours(const json_t *a, const json_t *b)
{
    return member_compare(b, a, "cpu_hours");
}

json_t *queue_shares_list(const Selection *selection, GError **error)
{
    static const char *const copied[] = {"partition",   "cpu_hours", "gpu_hours", "jobs_started",
                                         "mean_wait_s", "users",     NULL};
    g_autoptr(json_t) used = usage_list(selection, KEY_PARTITION, copied, error);
    g_autoptr(json_t) access = used ? queue_shares_access(selection, error) : NULL;
    if (!access)
        return NULL;
    double total = 0;
    size_t index;
    const json_t *row;
    json_array_foreach(used, index, row)
        total += member_number(row, "cpu_hours");
    json_t *list = json_array();
    json_array_foreach(used, index, row) {
        if (member_int(row, "users", 0) == 0)
            continue;
        json_t *share = json_object();
        members_copy(share, row, copied);
        json_object_set_new(share, "cpu_share", json_ratio(member_number(row, "cpu_hours"), total));
        json_object_set_new(share, "users_with_access", member_ref(access, member_text(row, "partition")));
        json_array_append_new(list, share);
    }
    json_sort(list, compare_hours);
    return list;
}
