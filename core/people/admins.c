#include "core/people/admins.h"

#include <grp.h>
#include <pwd.h>
#include <string.h>

#include "core/base/text.h"

/* A group's entry holds all its members: this is room for some fifty thousand. */
enum { ENTRY_SIZE = 1024 * 1024, MOST_GROUPS = 65536 };

/* Asks for the user's groups, since a directory service need not list a group's members. */
static bool is_in_unix_group(const char *user, const char *group_name)
{
    g_autofree char *buffer = g_malloc(ENTRY_SIZE);
    struct group group, *found_group;
    if (getgrnam_r(group_name, &group, buffer, ENTRY_SIZE, &found_group) != 0 || !found_group)
        return false;
    struct passwd account, *found_account;
    if (getpwnam_r(user, &account, buffer, ENTRY_SIZE, &found_account) != 0 || !found_account)
        return false;
    int count = MOST_GROUPS;
    g_autofree gid_t *groups = g_new(gid_t, count);
    if (getgrouplist(user, account.pw_gid, groups, &count) < 0)
        return false;
    while (count > 0 && groups[count - 1] != group.gr_gid)
        count--;
    return count > 0;
}

bool admins_include(const char *admins, const char *user)
{
    g_auto(GStrv) entries = text_split_list(admins);
    for (char **entry = entries; *entry; entry++)
        if (**entry == '@' ? is_in_unix_group(user, *entry + 1) : strcmp(*entry, user) == 0)
            return true;
    return strcmp(user, "root") == 0;
}
