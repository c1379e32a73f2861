#include "collector/check.h"

#include "collector/parts.h"

static bool visit(Watch *watch, Session *session, GError **error)
{
    bool connected = session_connect(session, error);
    if (session->config)
        watch_tell(watch, NOTE_SUMMARY, "Slurm: %s", session->config->version);
    /* Reading the accounts is what holds the collector's own against PrivateData. */
    g_autoptr(Snapshot) snapshot = snapshot_new(session->cluster, session->began);
    return connected && parts_read_accounts(session, snapshot, error);
}

void check(Watch *watch, G_GNUC_UNUSED const void *unused)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session = session_prepare(watch, &error) ? session_new(watch) : NULL;
    if (session && visit(watch, session, &error))
        watch_tell(watch, NOTE_DONE, "%s", "");
    else
        watch_tell(watch, NOTE_FAILURE, "%s", error->message);
}
