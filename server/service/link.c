#include "server/service/link.h"

#include <string.h>
#include <unistd.h>

#include "core/demo/demo.h"
#include "server/service/listener.h"

#define SIGN_IN "/?token="
#define SESSION_COOKIE "quipu_session"
#define DEMO_COOKIE "quipu_as"

static const char *const DEMO_LOGINS[] = {DEMO_USER, DEMO_LEAD, DEMO_ADMIN, NULL};

bool link_init(Link *link, bool is_demo, GError **error)
{
    *link = (Link){.is_demo = is_demo};
    return secret_init(&link->token, error) && secret_init(&link->cookie, error) &&
           secret_init(&link->base, error);
}

char *link_url(const Link *link, int port)
{
    return g_strdup_printf("http://" LISTENER_HOST ":%d" SIGN_IN "%s", port, link->token.text);
}

/* The rest of `target` from the slash after the base, or NULL if it lies elsewhere. */
static const char *below_base(const Link *link, const char *target)
{
    const char *rest = strchr(target + 1, '/');
    g_autofree char *first = rest ? g_strndup(target + 1, (size_t)(rest - target - 1)) : NULL;
    return secret_matches(&link->base, first) ? rest : NULL;
}

char *link_public_target(const Link *link, const char *target)
{
    /* Anything else may be a secret with one character wrong. */
    const char *rest = below_base(link, target);
    return g_strdup(rest ? rest : "-");
}

/* Any other name is a foreign site's, pointed at loopback. Any port will do: an SSH tunnel has its own. */
static bool is_for_loopback(const Head *head)
{
    const char *host = head_field(head, "Host");
    return host && g_regex_match_simple("^(127\\.0\\.0\\.1|localhost|\\[::1\\])(:[0-9]+)?$", host,
                                        G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* A person who follows a link is to read a sentence, and not JSON. */
static Reply *turn_away(const Head *head, const char *why)
{
    const char *accepted = head_field(head, "Accept");
    return accepted && strstr(accepted, "text/html")
               ? reply_new(401, "text/plain; charset=utf-8", g_string_append(g_string_new("Quipu: "), why))
               : reply_problem(401, "%s", why);
}

static Reply *sign_in(Link *link, const Head *head, const char *token)
{
    if (!secret_matches(&link->token, token))
        return turn_away(head, "this is not the link that quipu printed when it last started");
    if (!link->is_demo && !g_atomic_int_compare_and_exchange(&link->spent, false, true))
        return turn_away(head, "this link has been used; start quipu serve --browser again for a new one");

    g_autofree char *base = g_strdup_printf("/%s/", link->base.text);
    g_autofree char *cookie =
        g_strdup_printf(SESSION_COOKIE "=%s; Path=%s; HttpOnly; SameSite=Strict", link->cookie.text, base);
    Reply *reply = reply_new(303, "text/plain", g_string_new(NULL));
    reply_set_header(reply, "Location", base);
    reply_set_header(reply, "Set-Cookie", cookie);
    return reply;
}

static Caller signed_in_caller(const Link *link, const Head *head)
{
    if (!link->is_demo)
        return (Caller){caller_login(geteuid()), .as_admin = true};
    g_autofree char *chosen = head_cookie(head, DEMO_COOKIE);
    return (Caller){.login = g_strdup(chosen && g_strv_contains(DEMO_LOGINS, chosen) ? chosen : DEMO_USER)};
}

Reply *link_admit(Link *link, const HttpRequest *request, Caller *caller)
{
    if (!is_for_loopback(request->head))
        return reply_problem(403, "this port answers only as " LISTENER_HOST " or localhost");
    if (strcmp(request->method, "GET") == 0 && g_str_has_prefix(request->target, SIGN_IN))
        return sign_in(link, request->head, request->target + strlen(SIGN_IN));
    g_autofree char *cookie = head_cookie(request->head, SESSION_COOKIE);
    if (!below_base(link, request->target) || !secret_matches(&link->cookie, cookie))
        return turn_away(request->head, "you are not signed in; open the link that quipu printed");
    *caller = signed_in_caller(link, request->head);
    return NULL;
}
