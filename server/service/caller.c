#include "server/service/caller.h"

#include <pwd.h>
#include <string.h>

#include "core/base/text.h"

enum { PASSWD_ENTRY_SIZE = 16 * 1024 };

char *caller_login(uid_t uid)
{
    char strings[PASSWD_ENTRY_SIZE];
    struct passwd entry, *found = NULL;
    if (getpwuid_r(uid, &entry, strings, sizeof strings, &found) == 0 && found)
        return g_utf8_make_valid(found->pw_name, -1);
    return g_strdup_printf("%u", uid);
}

Reply *caller_follow_proxy(Caller *caller, const Settings *settings, const Head *head)
{
    const char *forwarded = head_field(head, "X-Forwarded-User");
    g_auto(GStrv) proxies = text_split_list(settings->proxy);
    if (!forwarded || !g_strv_contains((const char *const *)proxies, caller->login))
        return NULL;
    /* A second value may be the visitor's own, which a careless proxy has passed on. */
    if (!*forwarded || strchr(forwarded, ',') || !g_utf8_validate(forwarded, -1, NULL))
        return reply_problem(400, "X-Forwarded-User must be sent once, and hold one login");
    g_free(caller->login);
    caller->login = g_strdup(forwarded);
    return NULL;
}
