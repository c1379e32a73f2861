#include "core/people/unix_group.h"

#include <glib.h>
#include <grp.h>
#include <pwd.h>

/* A group's entry holds all its members: this is room for some fifty thousand. */
enum { ENTRY_SIZE = 1024 * 1024, MOST_GROUPS = 65536 };

/* Asks for the user's groups, since a directory service need not list a group's members. */
UnixMembership unix_group_has(const char *group_name, const char *user)
{
    g_autofree char *buffer = g_malloc(ENTRY_SIZE);
    struct group group, *found_group;
    if (getgrnam_r(group_name, &group, buffer, ENTRY_SIZE, &found_group) != 0 || !found_group)
        return UNIX_UNKNOWN;
    struct passwd account, *found_account;
    if (getpwnam_r(user, &account, buffer, ENTRY_SIZE, &found_account) != 0 || !found_account)
        return UNIX_UNKNOWN;
    int count = MOST_GROUPS;
    g_autofree gid_t *groups = g_new(gid_t, count);
    if (getgrouplist(user, account.pw_gid, groups, &count) < 0)
        return UNIX_UNKNOWN;
    while (count > 0 && groups[count - 1] != group.gr_gid)
        count--;
    return count > 0 ? UNIX_MEMBER : UNIX_OUTSIDER;
}
