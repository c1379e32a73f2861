/* quipu db: looks after the database. */
#include "core/base/systemd.h"
#include "core/import/import.h"
#include "core/import/storage/import_storage.h"
#include "core/store/database.h"
#include "core/store/private_server.h"
#include "server/commands/commands.h"
#include "server/output.h"

static bool migrate(Invocation *invocation, GError **error)
{
    int applied = 0;
    g_autoptr(Db) db = database_open_writer(invocation->settings, &applied, error);
    if (db)
        output_summary_line("The database is up to date; migrations applied: %d", applied);
    return db != NULL;
}

static bool rebuild(Invocation *invocation, GError **error)
{
    const char *timezone = invocation->settings->timezone;
    gint64 runs = 0;
    g_autoptr(Db) db = database_open_writer(invocation->settings, NULL, error);
    if (!db || !import_rebuild(db, timezone, &runs, error) || !import_storage_rebuild(db, error))
        return false;
    output_summary_line("The days are rebuilt in %s; runs: %" G_GINT64_FORMAT, timezone, runs);
    return true;
}

static bool forget(Invocation *invocation, GError **error)
{
    const char *cluster = invocation_option(invocation, "cluster");
    const char *filesystem = invocation_option(invocation, "filesystem");
    if (cluster && filesystem)
        return fail(error, ERROR_USAGE,
                    "--cluster removes jobs, and --filesystem storage; give one at a time");
    if (!cluster && !filesystem)
        return fail(error, ERROR_USAGE,
                    "--cluster is missing, or --filesystem; quipu status lists the clusters");
    Period period;
    if (!period_parse(invocation_option(invocation, "from"), invocation_option(invocation, "to"),
                      invocation_option(invocation, "period"), &period, error))
        return false;
    gint64 count = 0;
    g_autoptr(Db) db = database_open_writer(invocation->settings, NULL, error);
    if (!db ||
        !(filesystem ? import_storage_forget(db, filesystem, &period, &count, error)
                     : import_forget(db, invocation->settings->timezone, cluster, &period, &count, error)))
        return false;
    output_summary_line("%s removed: %" G_GINT64_FORMAT, filesystem ? "Readings" : "Runs", count);
    return true;
}

static bool run(Invocation *invocation, GError **error)
{
    if (!invocation->settings->url)
        return private_server_exec(invocation->settings->directory, error);
    /* The other units require this one whichever database they use, so it must count as started. */
    systemd_notify_ready();
    return output_result_line(error, "The settings name a [database] url, so there is no server to run");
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
    .summary = "Sum the daily figures again from the stored runs and storage readings",
    .details = "Days are the site's, so this is needed after a change of [site] timezone.",
    .examples = "quipu db rebuild",
    .run = rebuild,
};

static const Parameter *const FORGET_OPTIONS[] = {
    &(const Parameter){"cluster", "NAME", .description = "Whose jobs to remove"},
    &(const Parameter){"filesystem", "NAME",
                       .description = "In place of cluster: whose storage readings to remove"},
    &(const Parameter){"from", "DATE", .description = "Only those submitted, or read, on this day or later"},
    &(const Parameter){"to", "DATE", .description = "Only those submitted, or read, on this day or earlier"},
    &(const Parameter){"period", "PERIOD",
                       .description = "In place of from and to: 2023, 2023-Q2 or 2023-10"},
    NULL,
};

const Command DB_FORGET_COMMAND = {
    .name = "db forget",
    .summary = "Remove jobs or storage readings that were imported wrongly",
    .details =
        "It undoes an import under the wrong cluster, file system or time zone. Only another import brings "
        "them back, so keep their files.",
    .examples = "quipu db forget --cluster default\n"
                "quipu db forget --cluster main --period 2024-05\n"
                "quipu db forget --filesystem /scracth",
    .options = FORGET_OPTIONS,
    .run = forget,
};

const Command DB_RUN_COMMAND = {
    .name = "db run",
    .summary = "Run the private PostgreSQL in the foreground",
    .details = "This is for a service manager, since any command starts the server in the background. It "
               "creates the server if there is none, takes the place of one that runs, and logs on stderr. "
               "SIGINT stops it. With [database] url it does nothing.",
    .examples = "quipu db run",
    .run = run,
};

const Command DB_STOP_COMMAND = {
    .name = "db stop",
    .summary = "Stop the private PostgreSQL",
    .details = "The next command that needs it starts it again. A database in [database] url is left alone.",
    .examples = "quipu db stop",
    .run = stop,
};
