/* The reading commands. Each makes one request of the API and prints the reply, so both give one answer. */
#include <string.h>
#include <unistd.h>

#include "core/store/database.h"
#include "handlers/api.h"
#include "server/commands/commands.h"
#include "server/output.h"
#include "server/service/ask.h"
#include "server/service/caller.h"

#define ID_SEGMENT "{id}"

static void append_parameter(GString *target, const char *name, const char *value)
{
    g_string_append_printf(target, "%c%s=", strchr(target->str, '?') ? '&' : '?', name);
    g_string_append_uri_escaped(target, value, NULL, FALSE);
}

static GString *build_target(const Invocation *invocation)
{
    GString *target = g_string_new(invocation->command->route);
    if (g_str_has_suffix(target->str, ID_SEGMENT)) {
        g_string_truncate(target, target->len - strlen(ID_SEGMENT));
        g_string_append_uri_escaped(target, invocation->operands[0], NULL, FALSE);
    }
    for (const Parameter *const *option = command_options(invocation->command); *option; option++) {
        const char *value = invocation_option(invocation, (*option)->name);
        if (value)
            append_parameter(target, (*option)->name, value);
    }
    if (!invocation_option(invocation, "format"))
        append_parameter(target, "format", "table");
    return target;
}

/* Whoever can open the database can read all of it anyway, and so asks as an admin. */
static Reply *ask_database(const Settings *settings, const char *target, GError **error)
{
    g_autoptr(Pool) pool = database_open_pool(settings, 1, error);
    Db *db = pool ? pool_take(pool, error) : NULL;
    if (!db)
        return NULL;
    pool_give_back(pool, db);
    g_autofree char *login = caller_login(geteuid());
    return api_answer(&(Api){.settings = settings, .pool = pool},
                      &(Request){.method = "GET", .target = target, .user = login, .as_admin = true});
}

static Reply *ask(const Settings *settings, const char *target, GError **error)
{
    g_autoptr(GError) database = NULL;
    g_autoptr(GError) service = NULL;
    Reply *reply = ask_database(settings, target, &database);
    if (!reply)
        reply = service_ask(settings, target, &service);
    if (!reply)
        error_set(error, ERROR_UNAVAILABLE, "%s\nNor does quipu serve answer at %s: %s", database->message,
                  settings->socket, service->message);
    return reply;
}

static bool run(Invocation *invocation, GError **error)
{
    g_autoptr(GString) target = build_target(invocation);
    g_autoptr(Reply) reply = ask(invocation->settings, target->str, error);
    return reply && reply_check(reply, error) && output_result(reply->body, error);
}

#define WHO_SEES_WHAT                                                                                        \
    "If you can open the database you see everything; otherwise the service shows what you may see."

const Command USAGE_COMMAND = {
    .name = "usage",
    .summary = "Show hours, jobs, waits and efficiency, by any keys",
    .details = "The table has the main figures; --format csv or json has them all. " WHO_SEES_WHAT,
    .examples = "quipu usage --period 2024 --by group\n"
                "quipu usage --from 2024-05-01 --to 2024-05-31 --by day,partition --user ada\n"
                "quipu usage --by month,gpu_type --format csv > gpus.csv",
    .route = API_PREFIX "/usage",
    .run = run,
};

const Command JOBS_COMMAND = {
    .name = "jobs",
    .summary = "List jobs, a page at a time",
    .details = "The table has the main columns; --format csv or json has them all. " WHO_SEES_WHAT,
    .examples = "quipu jobs --user ada --state FAILED\n"
                "quipu jobs --period 2024-05 --sort -cpu_hours --limit 10",
    .route = API_PREFIX "/jobs",
    .run = run,
};

const Command JOB_COMMAND = {
    .name = "job",
    .operand = "ID",
    .summary = "Show one job",
    .details = WHO_SEES_WHAT,
    .examples = "quipu job 48151\n"
                "quipu job 48151_7 --format json",
    .route = API_PREFIX "/jobs/" ID_SEGMENT,
    .run = run,
};

const Command PARTITIONS_COMMAND = {
    .name = "partitions",
    .summary = "Show each partition's limits, what is free, and recent waits",
    .details = "A dash among the limits means that there is none. --format md writes the limits as a table "
               "for the site's own manual. Admins are also told of site prose that names a partition which "
               "does not exist.",
    .examples = "quipu partitions\n"
                "quipu partitions --format md --language pt-BR > partitions.md",
    .route = API_PREFIX "/partitions",
    .run = run,
};

const Command PARTITION_COMMAND = {
    .name = "partition",
    .operand = "NAME",
    .summary = "Show the limits that hold for you in a partition, and a batch header",
    .details = "--format json also has its hardware, waits and history.",
    .examples = "quipu partition gpu",
    .route = API_PREFIX "/partitions/" ID_SEGMENT,
    .run = run,
};

const Command QUEUE_COMMAND = {
    .name = "queue",
    .summary = "Show the jobs that run or wait now, and why they wait",
    .details = "It shows the queue as it was last read, and asks nothing of Slurm. " WHO_SEES_WHAT,
    .examples = "quipu queue --user ada\n"
                "quipu queue --partition gpu --format json",
    .route = API_PREFIX "/queue",
    .run = run,
};

const Command STATUS_COMMAND = {
    .name = "status",
    .summary = "Show how fresh and how complete the data is",
    .details = "For admins: each source's last success and error, and the days covered, with their gaps.",
    .examples = "quipu status",
    .route = API_PREFIX "/status",
    .run = run,
};
