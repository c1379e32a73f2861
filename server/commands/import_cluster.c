/* quipu import cluster */
#include "core/import/cluster/import_cluster.h"
#include "core/base/text.h"
#include "core/base/zone.h"
#include "core/store/database.h"
#include "server/commands/commands.h"
#include "server/commands/import_cluster_report.h"
#include "server/output.h"

/* Clocks differ. A reading dated further ahead would make every true one until then outdated. */
#define CLOCK_SKEW_S (5 * MINUTE_S)

static bool read_moment(const char *date, ClusterImportOptions *options, GError **error)
{
    gint64 now = options->taken_at = g_get_real_time() / G_USEC_PER_SEC;
    g_autoptr(Zone) zone = zone_new(options->timezone, error);
    if (!zone || !date)
        return zone != NULL;
    Timestamp time;
    if (timestamp_parse(date, options->date_order, &time) != TIMESTAMP_OK)
        return fail(error, ERROR_USAGE,
                    "--date cannot be \"%s\"; use a day or a time, such as 2025-10-27 or 2025-10-27T14:30",
                    date);
    gint64 moment = time.absolute ? time.seconds : zone_instants(zone, time.seconds).first;
    options->taken_at = MIN(moment, now);
    return moment <= now + CLOCK_SKEW_S ||
           fail(error, ERROR_USAGE, "--date %s is in the future; give the time when the files were saved",
                date);
}

static bool read_options(const Invocation *invocation, ClusterImportOptions *options, int *as_json,
                         GError **error)
{
    static const char *const FORMATS[] = {"table", "json", NULL};
    const char *timezone = invocation_option(invocation, "timezone");
    const char *format = invocation_option(invocation, "format");
    *options = (ClusterImportOptions){.cluster = invocation_option(invocation, "cluster"),
                                      .timezone = timezone ? timezone : invocation->settings->timezone};
    return text_choose("--format", format ? format : "table", FORMATS, as_json, error) &&
           timestamp_parse_order(invocation_option(invocation, "date_order"), &options->date_order, error) &&
           read_moment(invocation_option(invocation, "date"), options, error);
}

static bool run(Invocation *invocation, GError **error)
{
    ClusterImportOptions options;
    int as_json;
    if (!read_options(invocation, &options, &as_json, error))
        return false;
    g_autoptr(Db) db = database_open_writer(invocation->settings, NULL, error);
    g_autoptr(json_t) summary = db ? import_cluster(db, invocation->operands, &options, error) : NULL;
    if (!summary)
        return false;
    if (import_cluster_warn(summary))
        invocation->status = STATUS_REJECTS;
    g_autoptr(GString) text = g_string_new(NULL);
    if (as_json) {
        json_append(text, summary);
        g_string_append_c(text, '\n');
    } else {
        import_cluster_describe(text, summary);
    }
    output_summary(text);
    return true;
}

static const Parameter *const OPTIONS[] = {
    &(const Parameter){"cluster", "NAME", .description = "The cluster, if the files name none or several"},
    &(const Parameter){"date", "TIME", .description = "The day or time when they were saved (default: now)"},
    &(const Parameter){"timezone", "ZONE",
                       .description = "The zone of their times, and of --date (default: the site's)"},
    &DATE_ORDER_OPTION,
    &(const Parameter){"format", "FORMAT", .description = "Of the summary: table (the default) or json"},
    NULL,
};

const Command IMPORT_CLUSTER_COMMAND = {
    .name = "import cluster",
    .operand = "FILE",
    .repeats = true,
    .summary = "Import partitions, limits and the queue from saved Slurm output",
    .details =
        "A FILE is the output of one command, plain or gzipped; - is standard input. These are "
        "recognised: scontrol show config, partition, node and reservation; sacctmgr -P show qos, assoc, "
        "user, account withcoord, event and reservation; sshare -a -P; squeue with a delimiter; sprio. "
        "Each replaces what was known of its kind, so save all of it, as root or an operator. The files "
        "are stored together or not at all, and the summary gives the command for each kind that is "
        "still missing.",
    .examples = "scontrol -a show partition | quipu import cluster -\n"
                "quipu import cluster saved/*.txt\n"
                "quipu import cluster --cluster marvin --date 2025-03-01 march/*",
    .options = OPTIONS,
    .run = run,
};
