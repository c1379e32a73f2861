/* quipu import people */
#include "core/people/people_file.h"
#include "core/store/database.h"
#include "core/store/sources.h"
#include "server/commands/commands.h"
#include "server/output.h"

enum { MOST_NOTES = 20 };

static bool run(Invocation *invocation, GError **error)
{
    const char *path = invocation->operands[0];
    PeopleOptions options = {.columns = invocation_option(invocation, "columns"),
                             .least_gid = FIRST_ORDINARY_GID};
    if (!timestamp_parse_order(invocation_option(invocation, "date_order"), &options.date_order, error) ||
        !invocation_number(invocation, "min_gid", 0, G_MAXINT, &options.least_gid, error))
        return false;
    g_autoptr(Db) db = database_open_writer(invocation->settings, NULL, error);
    if (!db)
        return false;
    g_auto(PeopleSummary) summary = {0};
    bool done = people_import(db, path, &options, &summary, error);
    source_record(db, SOURCE_IMPORT_PEOPLE, NULL, done ? NULL : *error);
    for (guint i = 0; i < MIN(summary.notes->len, MOST_NOTES); i++)
        output_message("%s", (char *)summary.notes->pdata[i]);
    if (summary.notes->len > MOST_NOTES)
        output_message("%s: more notes: %u", path, summary.notes->len - MOST_NOTES);
    if (done)
        output_summary_line("%s: people %d, groups %d, leads %d", path, summary.people, summary.groups,
                            summary.leads);
    return done;
}

static const Parameter COLUMNS_OPTION = {
    "columns", "A,B,...",
    .description =
        "For other headers: all columns in order, with - for one to skip, or pairs such as user=Login"};
static const Parameter MIN_GID_OPTION = {
    "min_gid", "N", .description = "Of getent's groups, leave out those with a lower id (default: 1000)"};
static const Parameter *const OPTIONS[] = {&COLUMNS_OPTION, &DATE_ORDER_OPTION, &MIN_GID_OPTION, NULL};

const Command IMPORT_PEOPLE_COMMAND = {
    .name = "import people",
    .operand = "FILE",
    .summary = "Import who is in which group, and who leads it",
    .details = "FILE is CSV with the columns user and group and, if you have them, role, from, to, primary, "
               "name, group_name, parent and kind. Or it is what getent group prints, with getent passwd for "
               "primary groups and names. It replaces the membership that was imported before. Access rests "
               "on it, so one bad row refuses the whole file.",
    .examples = "quipu import people people.csv\n"
                "quipu import people --columns user=Login,group=Lab,from=Start --date-order dmy office.csv\n"
                "(getent group; getent passwd) | quipu import people -",
    .options = OPTIONS,
    .run = run,
};
