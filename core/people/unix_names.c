#include "core/people/unix_names.h"

#include <grp.h>
#include <pwd.h>

const char *unix_user_name(guint uid)
{
    const struct passwd *user = getpwuid(uid);
    return user ? user->pw_name : NULL;
}

const char *unix_group_name(guint gid)
{
    const struct group *group = getgrgid(gid);
    return group ? group->gr_name : NULL;
}
