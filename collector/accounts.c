/* What slurmdbd allows whom: associations, coordinators and QOS. */
#include <stdlib.h>
#include <string.h>

#include "collector/access.h"
#include "collector/limits.h"
#include "collector/parts.h"
#include "collector/values.h"

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* In sacctmgr's order. */
static json_t *qos_names(const Session *session, list_t *ids)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    EACH(char, id, ids) {
        const char *name = name_by_id(session->qos_names, (guint)g_ascii_strtoull(id, NULL, 10));
        if (name)
            g_ptr_array_add(names, (char *)name);
    }
    g_ptr_array_sort(names, compare_names);
    json_t *list = names->len ? json_array() : json_null();
    for (guint i = 0; i < names->len; i++)
        json_array_append_new(list, json_text(names->pdata[i]));
    return list;
}

static json_t *association_row(const Session *session, const slurmdb_assoc_rec_t *association,
                               const slurmdb_assoc_rec_t *own)
{
    json_t *row = json_object();
    json_object_set_new(row, "account", json_text(association->acct));
    json_object_set_new(row, "login", value_text(association->user));
    json_object_set_new(row, "partition", value_text(association->partition));
    if (association->user)
        json_object_set_new(row, "is_default", json_boolean(association->is_def == 1));
    else
        json_object_set_new(row, "parent", value_text(association->parent_acct));
    json_object_set_new(row, "qos", qos_names(session, association->qos_list));
    json_object_set_new(row, "default_qos",
                        json_text(name_by_id(session->qos_names, association->def_qos_id)));
    json_object_set_new(row, "limits", limits_of_association(session, own ? own : association));
    return row;
}

static list_t *fetch_associations(Session *session, slurmdb_assoc_cond_t condition, GError **error)
{
    condition.cluster_list = session->clusters;
    session_ask(session, PARTY_ACCOUNTING);
    list_t *associations = slurmdb_associations_get(session->accounting, &condition);
    if (!associations)
        session_blame(session, error);
    return associations;
}

/* A limit belongs to whoever set it, while QOS are wanted with those inherited. That takes two readings. */
static bool read_associations(Session *session, json_t *rows, GError **error)
{
    g_autoptr(list_t) all = fetch_associations(session, (slurmdb_assoc_cond_t){0}, error);
    g_autoptr(list_t) bare =
        all ? fetch_associations(session, (slurmdb_assoc_cond_t){ASSOCIATIONS_WITHOUT_INHERITANCE}, error)
            : NULL;
    if (!bare)
        return false;
    if (slurm_list_is_empty(all))
        return fail(error, ERROR_FAILED,
                    "slurmdbd knows no cluster %s; check AccountingStorageHost in slurm.conf, and sacctmgr "
                    "show cluster",
                    session->cluster);
    g_autoptr(GHashTable) own = g_hash_table_new(NULL, NULL);
    EACH(slurmdb_assoc_rec_t, association, bare)
        g_hash_table_insert(own, GUINT_TO_POINTER(association->id), (void *)association);
    EACH(slurmdb_assoc_rec_t, association, all) {
        void *id = GUINT_TO_POINTER(association->id);
        json_array_append_new(rows, association_row(session, association, g_hash_table_lookup(own, id)));
        g_hash_table_insert(session->association_logins, id, g_strdup(association->user));
    }
    return true;
}

/* Coordinators are of all of slurmdbd's clusters, and an account may be on some only. */
static void add_coordinators(list_t *users, const json_t *associations, json_t *rows)
{
    g_autoptr(GHashTable) accounts = g_hash_table_new(g_str_hash, g_str_equal);
    size_t index;
    const json_t *association;
    json_array_foreach(associations, index, association)
        g_hash_table_add(accounts, (char *)member_text(association, "account"));
    EACH(slurmdb_user_rec_t, user, users)
        EACH(slurmdb_coord_rec_t, account, user->coord_accts)
            if (g_hash_table_contains(accounts, account->name))
                json_array_append_new(rows, json_pack("{so so}", "account", json_text(account->name), "login",
                                                      json_text(user->name)));
}

bool parts_read_accounts(Session *session, Snapshot *snapshot, GError **error)
{
    slurmdb_user_cond_t condition = {.assoc_cond = &(slurmdb_assoc_cond_t){0}, .with_coords = 1};
    session_ask(session, PARTY_ACCOUNTING);
    g_autoptr(list_t) users = slurmdb_users_get(session->accounting, &condition);
    if (!users)
        return session_failed(session, error);
    json_t *associations = snapshot_rows(snapshot, PART_ASSOCIATIONS);
    if (!access_check(session, users, error) || !read_associations(session, associations, error))
        return false;
    add_coordinators(users, associations, snapshot_rows(snapshot, PART_COORDINATORS));
    return true;
}

static json_t *qos_row(const Session *session, const slurmdb_qos_rec_t *qos, list_t *all)
{
    json_t *row = json_object();
    json_object_set_new(row, "name", json_text(qos->name));
    json_object_set_new(row, "priority", value_count(qos->priority));
    json_object_set_new(row, "flags", value_take_list(slurmdb_qos_flags_str(qos->flags)));
    json_object_set_new(row, "preempts",
                        value_take_list(slurmdb_get_qos_complete_str_bitstr(all, qos->preempt_bitstr)));
    if (qos->preempt_mode)
        json_object_set_new(row, "preempt_mode", json_text(slurm_preempt_mode_string(qos->preempt_mode)));
    json_object_set_new(row, "grace_s", value_int(qos->grace_time));
    json_object_set_new(row, "usage_factor", value_real(qos->usage_factor));
    json_object_set_new(row, "limit_factor", value_real(qos->limit_factor));
    json_object_set_new(row, "limits", limits_of_qos(session, qos));
    return row;
}

bool parts_read_qos(Session *session, Snapshot *snapshot, GError **error)
{
    session_ask(session, PARTY_ACCOUNTING);
    g_autoptr(list_t) all = slurmdb_qos_get(session->accounting, &(slurmdb_qos_cond_t){0});
    if (!all)
        return session_failed(session, error);
    json_t *rows = snapshot_rows(snapshot, PART_QOS);
    EACH(slurmdb_qos_rec_t, qos, all)
        json_array_append_new(rows, qos_row(session, qos, all));
    return true;
}
