/* quipu collect. libslurm can end or stall its process, so the work is another program's. */
#include <errno.h>
#include <unistd.h>

#include "server/collector.h"
#include "server/commands/commands.h"

static void pass_on(GPtrArray *arguments, const char *name, const char *value)
{
    if (value)
        g_ptr_array_add(arguments, g_strdup_printf("--%s=%s", name, value));
}

static bool run(Invocation *invocation, GError **error)
{
    char *program = collector_read_environment(invocation->config, error) ? collector_path(error) : NULL;
    if (!program)
        return false;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(arguments, program);
    pass_on(arguments, CONFIG_OPTION.name, invocation->config);
    for (const Parameter *const *option = invocation->command->options; *option; option++)
        pass_on(arguments, (*option)->name, invocation_option(invocation, (*option)->name));
    g_ptr_array_add(arguments, NULL);

    execv(program, (char **)arguments->pdata);
    return fail(error, ERROR_FAILED,
                "cannot run %s: %s. It is built only where Slurm's headers are installed; without it, use "
                "quipu import jobs and quipu import cluster",
                program, g_strerror(errno));
}

static const Parameter *const OPTIONS[] = {
    &(const Parameter){"since", "DATE", .description = "Fetch no jobs from before this day"},
    &(const Parameter){"deadline", "SECONDS",
                       .description = "How long Slurm may take to answer before the run fails"},
    NULL,
};

const Command COLLECT_COMMAND = {
    .name = "collect",
    .summary = "Read jobs, the queue and the limits from Slurm, once",
    .details = "It finds Slurm by $SLURM_CONF, else by collect.env beside the settings, else as Slurm's own "
               "commands do, and changes nothing there. The first run fetches the history a day at a time, "
               "and a run that is stopped goes on where it was. Run it each minute.",
    .examples = "quipu collect --since 2024-01-01\n"
                "SLURM_CONF=/etc/slurm/other.conf quipu collect",
    .options = OPTIONS,
    .run = run,
};
