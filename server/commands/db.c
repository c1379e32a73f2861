/* quipu db: looks after the database. */
#include "core/import/import.h"
#include "core/store/database.h"
#include "core/store/private_server.h"
#include "server/commands/commands.h"
#include "server/output.h"

static bool migrate(Invocation *invocation, GError **error)
{
    int applied = 0;
    g_autoptr(Db) db = database_open_writer(invocation->settings, &applied, error);
    return db && output_result_line(error, "The database is up to date; migrations applied: %d", applied);
}

static bool rebuild(Invocation *invocation, GError **error)
{
    const char *timezone = invocation->settings->timezone;
    gint64 runs = 0;
    g_autoptr(Db) db = database_open_writer(invocation->settings, NULL, error);
    return db && import_rebuild(db, timezone, &runs, error) &&
           output_result_line(error, "The days are rebuilt in %s; runs: %" G_GINT64_FORMAT, timezone, runs);
}

static bool stop(Invocation *invocation, GError **error)
{
    const char *directory = invocation->settings->directory;
    bool was_running = false;
    return private_server_stop(directory, &was_running, error) &&
           output_result_line(error, was_running ? "Stopped the database in %s" : "No database runs in %s",
                              directory);
}

const Command DB_MIGRATE_COMMAND = {
    .name = "db migrate",
    .summary = "Create the database, or bring its tables up to date",
    .details = "Every import does so too. Run this after an upgrade if the service uses [database] url, "
               "since it never writes there.",
    .examples = "quipu db migrate",
    .run = migrate,
};

const Command DB_REBUILD_COMMAND = {
    .name = "db rebuild",
    .summary = "Sum the daily figures again from the stored runs",
    .details = "Days are the site's, so this is needed after a change of [site] timezone.",
    .examples = "quipu db rebuild",
    .run = rebuild,
};

const Command DB_STOP_COMMAND = {
    .name = "db stop",
    .summary = "Stop the private PostgreSQL",
    .details = "The next command that needs it starts it again. A database in [database] url is left alone.",
    .examples = "quipu db stop",
    .run = stop,
};
