#include "core/portal/site_status.h"

#include "core/advice/tuning.h"
#include "core/guides/guides.h"
#include "core/queues/status.h"
#include "core/report/report.h"
#include "core/utilisation/applications.h"
#include "core/utilisation/events.h"
#include "core/utilisation/utilisation.h"

bool site_status_tabulate(const QueuesContext *context, Table *table, GError **error)
{
    if (!context->scope->admin)
        return fail(error, ERROR_FORBIDDEN, "only admins may see the status of the sources");
    g_autoptr(json_t) problems = guides_problems(context, error);
    if (!problems)
        return false;
    Tuning tunings[RULE_COUNT];
    tuning_read(context->settings, tunings, problems);
    report_check_site_files(context->settings, problems);
    json_decref(events_list(context->settings, &(Period){0}, NULL, NULL, problems));
    applications_check_file(context->settings, problems);
    return utilisation_check_file(context->db, context->settings, problems, error) &&
           status_tabulate(context, problems, table, error);
}
