/* quipu doctor */
#include "server/doctor/doctor.h"

#include <string.h>

#include "core/base/table.h"
#include "server/commands/commands.h"
#include "server/output.h"

static const char *const COLUMNS[] = {"check", "state", "finding", "fix", NULL};

static GString *as_text(const Doctor *doctor)
{
    GString *out = g_string_new(NULL);
    size_t index;
    const json_t *row;
    json_array_foreach(doctor->findings, index, row) {
        const char *state = member_text(row, "state"), *fix = member_text(row, "fix");
        output_append_line(out, "%-8s %-14s %s%s%s", strcmp(state, "problem") == 0 ? "PROBLEM" : state,
                           member_text(row, "check"), member_text(row, "finding"), fix ? ". Fix: " : "",
                           fix ? fix : "");
    }
    return out;
}

static GString *as_table(const Doctor *doctor, Format format)
{
    g_autoptr(Table) table = table_new(format);
    table_add_columns(table, COLUMNS);
    table_add_rows(table, doctor->findings);
    return table_finish(table);
}

static bool run(Invocation *invocation, GError **error)
{
    const char *format_name = invocation_option(invocation, "format");
    const char *root = invocation_option(invocation, "ondemand_root");
    Format format;
    if (!format_parse(format_name ? format_name : "table", &format, error))
        return false;
    g_auto(Doctor) doctor = {.config = invocation->config,
                             .collector_user = invocation_option(invocation, "collector_user"),
                             .ondemand_root = root ? root : ""};
    doctor_examine(&doctor);
    invocation->status = doctor.problems ? STATUS_FAILED : STATUS_DONE;
    g_autoptr(GString) text = format == FORMAT_TABLE ? as_text(&doctor) : as_table(&doctor, format);
    return output_result(text, error);
}

static const Parameter *const OPTIONS[] = {
    &(const Parameter){"collector_user", "LOGIN",
                       .description = "The account that the collector runs as (default: " SERVICE_ACCOUNT
                                      " if there is one, else yours)"},
    &(const Parameter){"ondemand_root", "DIR",
                       .description = "Look for Open OnDemand under this folder, not under /"},
    &(const Parameter){"format", "FORMAT", .description = "table (the default), csv or json"},
    NULL,
};

const Command DOCTOR_COMMAND = {
    .name = "doctor",
    .summary = "Check the installation, and say how to mend what is wrong",
    .details =
        "It checks the settings, the database, the service's socket, Slurm, the data, the time zone, the "
        "Open OnDemand app and the site's files, and exits with 1 if it finds a problem. Run it as root.",
    .examples = "sudo quipu doctor\n"
                "sudo quipu doctor --collector-user slurm --format json",
    .options = OPTIONS,
    .loads_own_settings = true,
    .run = run,
};
