#include "core/people/admins.h"

#include <string.h>

#include "core/base/text.h"
#include "core/people/unix_group.h"

bool admins_include(const char *admins, const char *user)
{
    g_auto(GStrv) entries = text_split_list(admins);
    for (char **entry = entries; *entry; entry++)
        if (**entry == '@' ? unix_group_has(*entry + 1, user) == UNIX_MEMBER : strcmp(*entry, user) == 0)
            return true;
    return strcmp(user, "root") == 0;
}
