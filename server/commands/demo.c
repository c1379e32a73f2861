/* quipu demo */
#include "core/demo/demo.h"
#include "core/base/timestamp.h"
#include "core/base/zone.h"
#include "server/commands/commands.h"
#include "server/commands/demo_site.h"
#include "server/output.h"
#include "server/service/service.h"

/* Unlike $TMPDIR and root's home, every account can reach it; unlike /tmp, it is never in memory. */
#define USUAL_DIRECTORY "/var/tmp"

enum { USUAL_DAYS = 3 * 365, MOST_DAYS = 10 * 365 + 3, EARLIEST_YEAR = 2000 };

/* With --today the history ends in that day's afternoon, when the cluster is busy. */
#define AFTERNOON_S (15 * HOUR_S)

typedef struct {
    int port, days;
    gint64 now;
} Plan;

static bool read_now(const char *today, gint64 *now, GError **error)
{
    *now = g_get_real_time() / G_USEC_PER_SEC;
    if (!today)
        return true;
    Timestamp day;
    if (timestamp_parse(today, DATE_ORDER_UNKNOWN, &day) != TIMESTAMP_OK || day.has_time ||
        day_to_date((Day)(day.seconds / DAY_S)).year < EARLIEST_YEAR)
        return fail(error, ERROR_USAGE, "--today cannot be \"%s\"; use a day from %d on, such as 2025-10-27",
                    today, EARLIEST_YEAR);
    g_autoptr(Zone) zone = zone_new(DEMO_TIMEZONE, error);
    if (zone)
        *now = zone_instants(zone, day.seconds + AFTERNOON_S).first;
    return zone != NULL;
}

static bool read_plan(const Invocation *invocation, Plan *plan, GError **error)
{
    *plan = (Plan){.port = LISTENER_USUAL_PORT, .days = USUAL_DAYS};
    return invocation_number(invocation, "port", 0, G_MAXUINT16, &plan->port, error) &&
           invocation_number(invocation, "days", 1, MOST_DAYS, &plan->days, error) &&
           read_now(invocation_option(invocation, "today"), &plan->now, error);
}

static bool show(Service *service, const Settings *settings, const Plan *plan, GError **error)
{
    output_message("Inventing %d days of a cluster's jobs, and importing them into %s", plan->days,
                   settings->directory);
    return demo_site_load(settings, plan->now, plan->days, error) &&
           (service_is_stopping(service) || service_run(service, settings, error));
}

static bool run(Invocation *invocation, GError **error)
{
    Plan plan;
    if (!read_plan(invocation, &plan, error))
        return false;
    g_auto(Service) service = {.is_demo = true};
    service_init(&service);
    service.port = listener_on_port(plan.port, error);
    const char *parent = invocation_option(invocation, "directory");
    Settings *settings = service.port ? demo_site_create(parent ? parent : USUAL_DIRECTORY, error) : NULL;
    if (!settings)
        return false;
    bool shown = show(&service, settings, &plan, error);
    return demo_site_remove(settings, shown ? error : NULL) && shown;
}

static const Parameter *const OPTIONS[] = {
    &PORT_OPTION,
    &(const Parameter){"directory", "DIR",
                       .description =
                           "Where it makes a folder for its database (default: " USUAL_DIRECTORY ")"},
    &(const Parameter){"days", "N", .description = "How long the history is (default: three years)"},
    &(const Parameter){"today", "DATE",
                       .description = "The day on which it ends; the same day always gives the same jobs"},
    NULL,
};

const Command DEMO_COMMAND = {
    .name = "demo",
    .summary = "Show an invented cluster in your browser",
    .details = "It imports the invented jobs into a database of its own, prints a link, and removes the "
               "database when you stop it. It reads no settings, and touches no real data.",
    .examples = "quipu demo\n"
                "quipu demo --days 90 --port 9000",
    .options = OPTIONS,
    .ignores_settings = true,
    .run = run,
};
