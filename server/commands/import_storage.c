/* quipu import storage */
#include "core/import/storage/import_storage.h"

#include "core/base/number.h"
#include "core/base/table.h"
#include "core/store/database.h"
#include "server/commands/commands.h"
#include "server/output.h"

static void show_reject(void *left_out, const char *message)
{
    *(bool *)left_out = true;
    output_progress_clear();
    output_message("%s", message);
}

static void show_warning(G_GNUC_UNUSED void *left_out, const char *message)
{
    output_progress_clear();
    output_message("quipu: warning: %s", message);
}

static void show_refusal(void *left_out, const GError *error)
{
    *(bool *)left_out = true;
    output_progress_clear();
    output_message("quipu: %s", error->message);
}

static json_t *row_for(Format format, json_t *row)
{
    const json_t *bytes = member(row, "bytes"), *files = member(row, "files");
    if (bytes && format == FORMAT_TABLE)
        json_object_set_new(row, "bytes", json_string(number_format_size(json_number_value(bytes)).text));
    if (files && json_number_value(files) < (double)G_MAXINT64)
        json_object_set_new(row, "files", json_integer((json_int_t)json_number_value(files)));
    return json_incref(row);
}

static void print_summary(json_t *rows, Format format)
{
    static const char *const COLUMNS[] = {"filesystem", "view",  "days",  "first_day",
                                          "last_day",   "bytes", "files", NULL};
    g_autoptr(Table) table = table_new(format);
    table_add_columns(table, COLUMNS);
    for (size_t i = 0; i < json_array_size(rows); i++)
        table_add_row(table, row_for(format, json_array_get(rows, i)));
    table_add_footnote(table, "Stored. Bytes and files are those of the last day.");
    g_autoptr(GString) text = table_finish(table);
    output_summary(text);
}

static bool run(Invocation *invocation, GError **error)
{
    bool left_out = false;
    StorageOptions options = {.filesystem = invocation_option(invocation, "filesystem"),
                              .date = invocation_option(invocation, "date"),
                              .unit = invocation_option(invocation, "unit"),
                              .owners = invocation_option(invocation, "owners"),
                              .name = invocation_option(invocation, "name"),
                              .date_order = invocation_option(invocation, "date_order"),
                              .columns = invocation_option(invocation, "columns"),
                              .replace = invocation_option(invocation, "replace") != NULL,
                              .reject = show_reject,
                              .warn = show_warning,
                              .refuse = show_refusal,
                              .progress = output_progress,
                              .data = &left_out};
    const char *format_name = invocation_option(invocation, "format");
    Format format;
    if (!format_parse(format_name ? format_name : "table", &format, error))
        return false;
    g_autoptr(Db) db = database_open_writer(invocation->settings, NULL, error);
    g_autoptr(json_t) rows = db ? import_storage(db, invocation->settings->timezone,
                                                 (const char *const *)invocation->operands, &options, error)
                                : NULL;
    output_progress_clear();
    if (!rows)
        return false;
    bool has_stored = json_array_size(rows) > 0;
    invocation->status = !has_stored ? STATUS_FAILED : left_out ? STATUS_REJECTS : STATUS_DONE;
    if (has_stored)
        print_summary(rows, format);
    return true;
}

static const Parameter *const OPTIONS[] = {
    &(const Parameter){"filesystem", "NAME",
                       .description =
                           "The name to store it under or, of several in a tool's report, the one to take"},
    &(const Parameter){"date", "DATE",
                       .description = "When a file without dates was made: today, or a day or time"},
    &(const Parameter){"unit", "UNIT",
                       .description = "Of sizes that have none: B, 512B, KiB, kB, GiB and so on, or files"},
    &(const Parameter){"owners", "users|groups|projects",
                       .description = "Whose rows they are, if the file does not say"},
    &(const Parameter){"name", "NAME",
                       .description = "The one owner of a report that names none, as mmlsquota's"},
    &DATE_ORDER_OPTION,
    &(const Parameter){"columns", "A,B,...",
                       .description = "CSV's columns by their places, or as in user=Login,bytes=Used"},
    &(const Parameter){"replace", NULL,
                       .description = "Also remove the day's owners that the files no longer have"},
    &(const Parameter){"format", "FORMAT", .description = "Of the summary: table (the default), csv or json"},
    NULL,
};

const Command IMPORT_STORAGE_COMMAND = {
    .name = "import storage",
    .operand = "FILE",
    .repeats = true,
    .summary = "Import reports of quotas and capacity",
    .details =
        "A FILE is the output of lfs quota, lfs df, mmrepquota, mmlsquota, BeeGFS's quota commands, "
        "repquota, df or du; Open OnDemand's or XDMoD's JSON; or CSV with any of the columns date, "
        "filesystem, user, group, bytes, files, byte_limit and file_limit. It may be gzipped, and - is "
        "standard input. A reading replaces only that of the same day, file system, owner and measure.",
    .examples = "quipu import storage history.csv\n"
                "lfs df /scratch | quipu import storage - --date today\n"
                "quipu import storage du.txt --filesystem home --date 2024-05-06 --unit KiB",
    .options = OPTIONS,
    .run = run,
};
