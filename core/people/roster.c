#include "core/people/roster.h"

#include "core/store/copy.h"
#include "core/store/query.h"

Roster *roster_new(Labels *labels, GPtrArray *notes)
{
    Roster *roster = g_new(Roster, 1);
    *roster = (Roster){
        .labels = labels,
        .members = g_array_new(FALSE, FALSE, sizeof(Member)),
        .groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .full_names = g_hash_table_new(NULL, NULL),
        .strings = g_string_chunk_new(4096),
        .notes = notes,
    };
    return roster;
}

void roster_free(Roster *roster)
{
    g_array_unref(roster->members);
    g_hash_table_unref(roster->groups);
    g_hash_table_unref(roster->full_names);
    g_string_chunk_free(roster->strings);
    g_free(roster);
}

/* Slurm keeps logins and accounts in lower case, and spreadsheets like a capital. */
static const char *label_for(Roster *roster, const char *name, const char *lower)
{
    bool lower_is_meant = !labels_has(roster->labels, name) && labels_has(roster->labels, lower);
    return labels_intern(roster->labels, lower_is_meant ? lower : name);
}

const char *roster_user(Roster *roster, const char *login)
{
    g_autofree char *lower = g_utf8_strdown(login, -1);
    return label_for(roster, login, lower);
}

RosterGroup *roster_group(Roster *roster, const char *name)
{
    g_autofree char *lower = g_utf8_strdown(name, -1);
    RosterGroup *group = g_hash_table_lookup(roster->groups, lower);
    if (!group) {
        group = g_new0(RosterGroup, 1);
        group->name = label_for(roster, name, lower);
        g_hash_table_insert(roster->groups, g_steal_pointer(&lower), group);
    }
    return group;
}

bool roster_set_parent(Roster *roster, RosterGroup *group, const char *parent, GError **error)
{
    parent = roster_group(roster, parent)->name;
    if (group->parent)
        return group->parent == parent ||
               fail(error, ERROR_INPUT, "%s cannot have the parent %s as well as %s", group->name, parent,
                    group->parent);
    for (const char *above = parent; above; above = roster_group(roster, above)->parent)
        if (above == group->name)
            return fail(error, ERROR_INPUT, "the parent %s would make %s a sub-group of itself", parent,
                        group->name);
    group->parent = parent;
    return true;
}

static void copy_day(Copy *copy, Day day)
{
    if (day == OPEN_END)
        copy_null(copy);
    else
        copy_number(copy, COPY_DAY, day);
}

static bool store_members(const Roster *roster, Db *db, GError **error)
{
    g_autoptr(Copy) copy =
        copy_new(db, "membership", "line, user_id, group_id, is_lead, is_primary, first_day, last_day");
    for (guint i = 0; i < roster->members->len; i++) {
        const Member *member = &g_array_index(roster->members, Member, i);
        copy_row(copy);
        copy_number(copy, COPY_INT4, i);
        copy_number(copy, COPY_INT4, label_id(member->user));
        copy_number(copy, COPY_INT4, label_id(member->group));
        copy_number(copy, COPY_BOOL, member->is_lead);
        copy_number(copy, COPY_BOOL, member->is_primary);
        copy_day(copy, member->from);
        copy_day(copy, member->to);
    }
    return copy_finish(copy, error);
}

static void copy_person(void *user, void *full_name, void *copy)
{
    copy_row(copy);
    copy_number(copy, COPY_INT4, label_id(user));
    copy_text(copy, full_name);
}

static void copy_group(G_GNUC_UNUSED void *key, void *value, void *copy)
{
    const RosterGroup *group = value;
    copy_row(copy);
    copy_number(copy, COPY_INT4, label_id(group->name));
    copy_text(copy, group->full_name);
    copy_text(copy, group->kind);
}

static void copy_parent(G_GNUC_UNUSED void *key, void *value, void *copy)
{
    const RosterGroup *group = value;
    if (!group->parent)
        return;
    copy_row(copy);
    copy_number(copy, COPY_INT4, label_id(group->name));
    copy_number(copy, COPY_INT4, label_id(group->parent));
}

static bool store_each(GHashTable *items, GHFunc write, Copy *taken, GError **error)
{
    g_autoptr(Copy) copy = taken;
    g_hash_table_foreach(items, write, copy);
    return copy_finish(copy, error);
}

bool roster_store(const Roster *roster, Db *db, GError **error)
{
    g_autoptr(Query) clear = query_new("people_clear");
    return query_run(clear, db, error) && store_members(roster, db, error) &&
           store_each(roster->full_names, copy_person, copy_new(db, "person", "user_id, full_name"), error) &&
           store_each(roster->groups, copy_group, copy_new(db, "group_detail", "group_id, full_name, kind"),
                      error) &&
           store_each(roster->groups, copy_parent, copy_new(db, "subgroup", "group_id, parent_id"), error) &&
           labels_save(roster->labels, db, error) &&
           db_run(db, "ANALYZE membership, subgroup, person, group_detail", error);
}
