#include "core/groups/members.h"

#include "core/storage/storage.h"
#include "core/usage/usage.h"

json_t *members_roll(const Selection *selection, GError **error)
{
    g_autoptr(Query) query = query_new("group_members");
    groups_define(query, selection->scope->source, OF_DAYS);
    groups_define_spells(query);
    query_ints(query, "family", selection->groups);
    query_int(query, "own", selection->ids[KEY_GROUP]);
    g_autoptr(json_t) rows = query_objects(query, selection->db, error);
    return rows ? json_index(rows, "user") : NULL;
}

static json_t *describe(const char *user, const json_t *roll, const json_t *ran, const json_t *held,
                        const json_t *total)
{
    const json_t *place = member(roll, user);
    /* Until membership is known, whoever runs jobs for a group is in it. */
    const char *role = place ? member_text(place, "role") : json_object_size(roll) ? "guest" : "member";
    gint64 unsuccessful = member_int(ran, "jobs_failed", 0) + member_int(ran, "jobs_timed_out", 0) +
                          member_int(ran, "jobs_out_of_memory", 0);
    bool knows_gpus = member(ran ? ran : total, "gpu_hours") != NULL;
    bool stores = member_number(held, "bytes") + member_number(held, "files") > 0;
    return json_pack(
        "{s:s, s:s, s:o, s:f, s:o, s:o, s:o, s:I, s:I, s:o, s:o, s:o, s:o, s:b}", "user", user, "role", role,
        "group", member_ref(place, "group"), "cpu_hours", member_number(ran, "cpu_hours"), "gpu_hours",
        knows_gpus ? json_real(member_number(ran, "gpu_hours")) : json_null(), "cpu_share",
        json_ratio(member_number(ran, "cpu_hours"), member_number(total, "cpu_hours")), "gpu_share",
        json_ratio(member_number(ran, "gpu_hours"), knows_gpus ? member_number(total, "gpu_hours") : 0),
        "jobs_ended", (json_int_t)member_int(ran, "jobs_ended", 0), "jobs_unsuccessful",
        (json_int_t)unsuccessful, "cpu_efficiency", member_ref(ran, "cpu_efficiency"), "mean_wait_s",
        member_ref(ran, "mean_wait_s"), "bytes", member_ref(held, "bytes"), "files",
        member_ref(held, "files"), "only_stores", stores && member_int(ran, "users", 0) == 0);
}

static int heaviest_first(const json_t *a, const json_t *b)
{
    int order = member_compare(b, a, "cpu_hours");
    order = order ? order : member_compare(b, a, "bytes");
    return order ? order : g_strcmp0(member_text(a, "user"), member_text(b, "user"));
}

json_t *members_list(const GroupsContext *context, const Selection *people, const json_t *roll,
                     const json_t *total, GError **error)
{
    const Selection at_end = selection_up_to_end(people);
    g_autoptr(json_t) jobs = usage_list(people, KEY_USER, NULL, error);
    g_autoptr(json_t) files =
        jobs ? storage_rows(context->holdings, &at_end, &(StorageKeys){.by = {1, {KEY_USER}}}, NULL, error)
             : NULL;
    if (!files)
        return NULL;
    g_autoptr(json_t) ran = json_index(jobs, "user");
    g_autoptr(json_t) held = json_index(files, "user");
    g_autoptr(json_t) users = json_copy((json_t *)roll);
    json_object_update(users, ran);
    json_object_update(users, held);
    g_autoptr(json_t) rows = json_array();
    const char *only = people->filter.names[KEY_USER], *user;
    json_t *unused;
    json_object_foreach(users, user, unused) {
        g_autoptr(json_t) row = describe(user, roll, member(ran, user), member(held, user), total);
        bool is_gone =
            member_is(row, "role", "departed") && !member(ran, user) && !member_is_true(row, "only_stores");
        if (!is_gone && (!only || member_is(row, "user", only)))
            json_array_append(rows, row);
    }
    json_sort(rows, heaviest_first);
    return groups_name_people(context, rows, error) ? g_steal_pointer(&rows) : NULL;
}
