/* quipu import people */
#include "core/people/people_file.h"
#include "core/store/database.h"
#include "core/store/sources.h"
#include "server/commands/commands.h"
#include "server/output.h"

static bool run(Invocation *invocation, GError **error)
{
    const char *path = invocation->operands[0];
    DateOrder order;
    if (!timestamp_parse_order(invocation_option(invocation, "date_order"), &order, error))
        return false;
    PeopleSummary summary = {0};
    g_autoptr(Db) db = database_open_writer(invocation->settings, NULL, error);
    if (!db)
        return false;
    bool done = people_import(db, path, order, &summary, error);
    source_record(db, SOURCE_IMPORT_PEOPLE, NULL, done ? NULL : *error);
    return done && output_result_line(error, "%s: people %d, groups %d, leads %d", path, summary.people,
                                      summary.groups, summary.leads);
}

static const Parameter *const OPTIONS[] = {&DATE_ORDER_OPTION, NULL};

const Command IMPORT_PEOPLE_COMMAND = {
    .name = "import people",
    .operand = "FILE",
    .summary = "Import who is in which group, and who leads it",
    .details = "FILE is CSV with the columns user and group and, if you have them, role, parent, from and "
               "to. It replaces the membership that was imported before. Access rests on it, so one bad "
               "row refuses the whole file.",
    .examples = "quipu import people people.csv\n"
                "quipu import people --date-order dmy from-the-office.csv",
    .options = OPTIONS,
    .run = run,
};
