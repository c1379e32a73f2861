#include "server/service/visit.h"

#include "server/http/response.h"
#include "server/output.h"

/* For the whole of a request to arrive, and for the whole of a reply to be taken. */
enum { REQUEST_LIMIT_S = 30, REPLY_LIMIT_S = 60 };

#define NO_UID ((uid_t)-1)

struct Visit {
    const Venue *venue;
    GSocket *socket;
    gint64 began;
    uid_t uid;  /* NO_UID on the loopback port */
    char *peer; /* its name in venue->connections; NULL if it had too many */
    Caller caller;
    HttpRequest request;
};

static uid_t peer_uid(GSocket *socket)
{
    g_autoptr(GCredentials) credentials = g_socket_get_credentials(socket, NULL);
    return credentials ? g_credentials_get_unix_user(credentials, NULL) : NO_UID;
}

Visit *visit_begin(const Venue *venue, GSocket *socket)
{
    bool is_unix = g_socket_get_family(socket) == G_SOCKET_FAMILY_UNIX;
    uid_t uid = is_unix ? peer_uid(socket) : NO_UID;
    if (is_unix && uid == NO_UID)
        return NULL;
    Visit *visit = g_new(Visit, 1);
    *visit = (Visit){venue, g_object_ref(socket), g_get_monotonic_time(), .uid = uid};
    g_autofree char *peer = g_strdup_printf("%u", uid);
    if (quota_try_take(venue->connections, peer))
        visit->peer = g_steal_pointer(&peer);
    return visit;
}

static bool is_by_link(const Visit *visit)
{
    return visit->uid == NO_UID;
}

/* Returns NULL if the request may go on. */
static Reply *identify(Visit *visit)
{
    if (is_by_link(visit))
        return link_admit(visit->venue->link, &visit->request, &visit->caller);
    return caller_follow_proxy(&visit->caller, visit->venue->settings, visit->request.head);
}

/* Whatever became of the request, neither the API nor the log is to see the link's secrets. */
static void hide_secrets(Visit *visit)
{
    if (!is_by_link(visit) || !visit->request.target)
        return;
    g_autofree char *target = visit->request.target;
    visit->request.target = link_public_target(visit->venue->link, target);
}

/* After a failure, `reply` is the one to send, if there is any. */
static bool admit(Visit *visit, Reply **reply)
{
    if (!is_by_link(visit))
        visit->caller.login = caller_login(visit->uid);
    if (!visit->peer) {
        *reply = reply_problem(429, "you are at the limit of %d connections; close some, and try again",
                               VISIT_CONNECTIONS_PER_USER);
        return false;
    }
    Wire wire = wire_for(visit->socket, REQUEST_LIMIT_S, visit->venue->stopping);
    bool whole = request_read(&wire, &visit->request, reply);
    if (whole)
        *reply = identify(visit);
    hide_secrets(visit);
    return whole && !*reply;
}

/* NULL if the client left while it waited. */
static Reply *ask_in_turn(const Visit *visit)
{
    const Venue *venue = visit->venue;
    Reply *reply = NULL;
    quota_take(venue->turns, visit->caller.login);
    if (g_cancellable_is_cancelled(venue->stopping))
        reply = reply_problem(503, "the service is stopping; try again in a moment");
    else if (!g_socket_condition_check(visit->socket, G_IO_HUP))
        reply = backend_ask(venue->backend, &visit->request, &visit->caller);
    quota_give_back(venue->turns, visit->caller.login);
    return reply;
}

/* Returns the size of the body, if the client took it. */
static size_t send_reply(const Visit *visit, const Reply *reply)
{
    Wire wire = wire_for(visit->socket, REPLY_LIMIT_S, visit->venue->stopping);
    g_autoptr(GString) head = response_head(reply);
    bool has_body = g_strcmp0(visit->request.method, "HEAD") != 0;
    bool sent = wire_write(&wire, head, NULL) && has_body && wire_write(&wire, reply->body, NULL);
    return sent ? reply->body->len : 0;
}

static const char *or_dash(const char *text)
{
    return text ? text : "-";
}

static void log_reply(const Visit *visit, const Reply *reply, size_t size)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%FT%TZ");
    /* Only an admin can mend these, and only the log tells one. */
    g_autoptr(GError) cause = NULL;
    if (reply->status >= 500)
        reply_check(reply, &cause);
    output_message("%s %s %s %s %d %zu %.1fms%s%s", time, or_dash(visit->caller.login),
                   or_dash(visit->request.method), or_dash(visit->request.target), reply->status, size,
                   (double)(g_get_monotonic_time() - visit->began) / G_TIME_SPAN_MILLISECOND,
                   cause ? " " : "", cause ? cause->message : "");
}

static void visit_free(Visit *visit)
{
    /* Before the connection closes, so that a client which then opens another finds room. */
    if (visit->peer)
        quota_give_back(visit->venue->connections, visit->peer);
    g_object_unref(visit->socket);
    request_clear(&visit->request);
    g_free(visit->caller.login);
    g_free(visit->peer);
    g_free(visit);
}

void visit_complete(Visit *visit)
{
    g_autoptr(Reply) reply = NULL;
    if (admit(visit, &reply))
        reply = ask_in_turn(visit);
    if (reply)
        log_reply(visit, reply, send_reply(visit, reply));
    visit_free(visit);
}
