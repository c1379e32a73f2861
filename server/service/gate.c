#include "server/service/gate.h"

#include <sys/resource.h>

#include "server/output.h"
#include "server/service/visit.h"

struct Gate {
    Backend *backend;
    Venue venue;
    GThreadPool *threads;
    GPtrArray *watches;
};

/* The usual soft limit of 1,024 is no more than 32 users may hold open. */
static void allow_many_connections(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0)
        return;
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

static void run_visit(void *visit, G_GNUC_UNUSED void *data)
{
    visit_complete(visit);
}

static void end_watch(void *source)
{
    g_source_destroy(source);
    g_source_unref(source);
}

Gate *gate_open(const Api *api, Link *link, GError **error)
{
    allow_many_connections();
    Backend *backend = backend_start(api, error);
    if (!backend)
        return NULL;
    Gate *gate = g_new(Gate, 1);
    gate->backend = backend;
    gate->venue = (Venue){.settings = api->settings,
                          .backend = backend,
                          .link = link,
                          .connections = quota_new(VISIT_CONNECTIONS_PER_USER),
                          .turns = quota_new(VISIT_TURNS_PER_USER),
                          .stopping = g_cancellable_new()};
    gate->threads = g_thread_pool_new(run_visit, NULL, -1, FALSE, NULL);
    gate->watches = g_ptr_array_new_with_free_func(end_watch);
    return gate;
}

static gboolean on_connection(GSocket *listening, G_GNUC_UNUSED GIOCondition condition, void *data)
{
    Gate *gate = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GSocket) socket = g_socket_accept(listening, NULL, &error);
    Visit *visit = socket ? visit_begin(&gate->venue, socket) : NULL;
    if (visit)
        g_thread_pool_push(gate->threads, visit, &error);
    if (error && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK)) {
        /* Files or threads have run out, and trying again at once would only fill the log. */
        output_error(error);
        g_usleep(G_USEC_PER_SEC / 10);
    }
    return G_SOURCE_CONTINUE;
}

void gate_watch(Gate *gate, const Listener *listener)
{
    GSource *source = g_socket_create_source(listener->socket, G_IO_IN, NULL);
    g_source_set_callback(source, (GSourceFunc)G_CALLBACK(on_connection), gate, NULL);
    g_source_attach(source, NULL);
    g_ptr_array_add(gate->watches, source);
}

void gate_close(Gate *gate)
{
    g_ptr_array_unref(gate->watches);
    g_cancellable_cancel(gate->venue.stopping);
    g_thread_pool_free(gate->threads, FALSE, TRUE);
    backend_stop(gate->backend);
    quota_free(gate->venue.connections);
    quota_free(gate->venue.turns);
    g_object_unref(gate->venue.stopping);
    g_free(gate);
}
