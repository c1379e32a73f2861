/* quipu import jobs. Each file stands or falls alone. */
#include "core/base/zone.h"
#include "core/store/database.h"
#include "server/commands/commands.h"
#include "server/commands/import_report.h"
#include "server/output.h"

typedef struct {
    Db *db;
    const char *site_timezone;
    ImportOptions options;
    Timestamp start_time;
    Table *table;
    int imported;       /* files */
    ExitStatus refusal; /* of the last file that failed, if one did */
    bool has_rejects;
} Batch;

static void show_reject(G_GNUC_UNUSED void *data, const char *message)
{
    output_progress_clear();
    output_message("%s", message);
}

static bool read_options(const Invocation *invocation, ImportOptions *options, Format *format, GError **error)
{
    *options = (ImportOptions){.cluster = invocation_option(invocation, "cluster"),
                               .timezone = invocation_option(invocation, "timezone"),
                               .columns = invocation_option(invocation, "columns"),
                               .delimiter = invocation_option(invocation, "delimiter"),
                               .progress = output_progress,
                               .reject = show_reject};
    g_autoptr(Zone) zone = zone_new(options->timezone ? options->timezone : "UTC", error);
    const char *format_name = invocation_option(invocation, "format");
    return zone && format_parse(format_name ? format_name : "table", format, error) &&
           timestamp_parse_order(invocation_option(invocation, "date_order"), &options->date_order, error);
}

static bool read_start_time(const Invocation *invocation, Batch *batch, GError **error)
{
    const char *text = invocation_option(invocation, "start_time");
    if (!text)
        return true;
    batch->options.start_time = &batch->start_time;
    return (timestamp_parse(text, batch->options.date_order, &batch->start_time) == TIMESTAMP_OK &&
            batch->start_time.seconds >= DAY_S) ||
           fail(error, ERROR_USAGE, "--start-time: \"%s\" is not a time after 1970, such as 2023-01-01T00:00",
                text);
}

static void report(Batch *batch, const char *path, const ImportSummary *summary)
{
    if (summary->steps && summary->added + summary->updated + summary->unchanged == 0)
        output_message("quipu: warning: %s has steps, but no job to count them for; export the jobs' own "
                       "rows too",
                       path);
    if (table_format(batch->table) == FORMAT_TABLE) {
        g_autoptr(GString) text = import_report_text(path, summary);
        output_summary(text);
    } else {
        import_report_add(batch->table, path, summary);
    }
}

/* False if the next file would fail for the same reason. */
static bool import_file(Batch *batch, const char *path)
{
    g_auto(ImportSummary) summary = {0};
    g_autoptr(GError) error = NULL;
    bool done = import_jobs(batch->db, batch->site_timezone, path, &batch->options, &summary, &error);
    output_progress_clear();
    if (!done) {
        output_error(error);
        batch->refusal = command_status_for(error);
        return !g_error_matches(error, QUIPU_ERROR, ERROR_UNAVAILABLE);
    }
    batch->imported++;
    batch->has_rejects |= summary.rejected > 0;
    report(batch, path, &summary);
    return true;
}

static ExitStatus import_files(Batch *batch, char **paths)
{
    for (bool usable = true; *paths; paths++) {
        if (usable)
            usable = import_file(batch, *paths);
        else
            output_message("quipu: %s was not read", *paths);
    }
    if (!batch->imported)
        return batch->refusal;
    if (table_format(batch->table) != FORMAT_TABLE) {
        g_autoptr(GString) text = table_finish(batch->table);
        output_summary(text);
    }
    return batch->has_rejects || batch->refusal ? STATUS_REJECTS : STATUS_DONE;
}

static bool run(Invocation *invocation, GError **error)
{
    Batch batch = {.site_timezone = invocation->settings->timezone};
    Format format;
    if (!read_options(invocation, &batch.options, &format, error) ||
        !read_start_time(invocation, &batch, error))
        return false;
    g_autoptr(Db) db = database_open_writer(invocation->settings, NULL, error);
    if (!db)
        return false;
    g_autoptr(Table) table = import_report_table(format);
    batch.db = db;
    batch.table = table;
    invocation->status = import_files(&batch, invocation->operands);
    return true;
}

const Parameter DATE_ORDER_OPTION = {
    "date_order", "dmy|mdy",
    .description = "How to read a date such as 05/06/2024, if the file does not show it"};

static const Parameter *const OPTIONS[] = {
    &(const Parameter){"cluster", "NAME", .description = "The cluster of jobs that name none"},
    &(const Parameter){"timezone", "ZONE",
                       .description = "The zone of the file's times (default: the site's)"},
    &(const Parameter){"columns", "A,B,...", .description = "The columns of a file that has no header"},
    &(const Parameter){"delimiter", "TEXT",
                       .description = "What separates the columns (default: recognised)"},
    &DATE_ORDER_OPTION,
    &(const Parameter){"start_time", "TIME",
                       .description = "When an SWF trace begins, if it has no UnixStartTime"},
    &(const Parameter){"format", "FORMAT", .description = "Of the summary: table (the default), csv or json"},
    NULL,
};

const Command IMPORT_JOBS_COMMAND = {
    .name = "import jobs",
    .operand = "FILE",
    .repeats = true,
    .summary = "Import job accounting from sacct, PBS logs or an SWF trace",
    .details = "A FILE is sacct's text or JSON, an accounting log of PBS Pro, OpenPBS or Torque, or a trace "
               "in the Standard Workload Format (SWF), plain or gzipped; - is standard input, and a folder "
               "is read as the days of a PBS log. Each is imported in one transaction. Files may overlap, "
               "and come in any order: a run is counted once.",
    .examples = "quipu import jobs 2023.txt 2024.txt.gz\n"
                "sacct --allusers --duplicates -S 2024-01-01 --json | quipu import jobs -\n"
                "quipu import jobs --columns JobID,User,Submit,Start,End,NCPUS bare.txt\n"
                "quipu import jobs --cluster old /var/spool/pbs/server_priv/accounting\n"
                "quipu import jobs --cluster kth KTH-SP2.swf.gz",
    .options = OPTIONS,
    .run = run,
};
