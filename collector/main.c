/* quipu-collect: reads its options, has the collection supervised, and records how it went. */
#include <signal.h>
#include <stdio.h>

#include "collector/check.h"
#include "collector/collect.h"
#include "collector/compat.h"
#include "collector/console.h"
#include "collector/supervisor.h"
#include "core/base/timestamp.h"
#include "core/base/zone.h"
#include "core/store/database.h"
#include "core/store/sources.h"

enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE, STATUS_REJECTS };

/* slurmdbd needs about 40 s for a day of 100,000 jobs. */
#define DEFAULT_DEADLINE_S 120

static const char HELP[] =
    "Usage: quipu-collect [OPTION...]\n"
    "\n"
    "Read jobs, the queue and the limits from Slurm, once. It finds Slurm as Slurm's own commands do, and\n"
    "changes nothing there. The first run fetches the history a day at a time, and a run that is stopped\n"
    "goes on where it was. Run it each minute, as quipu collect.\n"
    "\n"
    "Options:\n"
    "  --check             Only see whether Slurm can be read, as quipu doctor does\n"
    "  --since DATE        Fetch no jobs from before this day; later runs remember it\n"
    "  --deadline SECONDS  How long Slurm may take over one answer (default: " G_STRINGIFY(
        DEFAULT_DEADLINE_S) ")\n"
                            "  --config FILE       The settings (default: $QUIPU_CONFIG, else "
                            "/etc/quipu/quipu.ini)\n"
                            "  --version           Show the version, and the Slurm release that it was built "
                            "for\n"
                            "  -h, --help          Show this\n";

typedef struct {
    char *config, *since, *deadline;
    gboolean only_checks, wants_help, wants_version;
} Options;

static void options_clear(Options *options)
{
    g_free(options->config);
    g_free(options->since);
    g_free(options->deadline);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static bool parse_options(int count, char **arguments, Options *options, GError **error)
{
    GOptionEntry entries[] = {{"config", 0, 0, G_OPTION_ARG_FILENAME, &options->config, NULL, NULL},
                              {"since", 0, 0, G_OPTION_ARG_FILENAME, &options->since, NULL, NULL},
                              {"deadline", 0, 0, G_OPTION_ARG_FILENAME, &options->deadline, NULL, NULL},
                              {"check", 0, 0, G_OPTION_ARG_NONE, &options->only_checks, NULL, NULL},
                              {"help", 'h', 0, G_OPTION_ARG_NONE, &options->wants_help, NULL, NULL},
                              {"version", 0, 0, G_OPTION_ARG_NONE, &options->wants_version, NULL, NULL},
                              {NULL}};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_autoptr(GError) cause = NULL;
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &count, &arguments, &cause))
        return fail(error, ERROR_USAGE, "%s; see quipu collect --help", cause->message);
    return count < 2 ||
           fail(error, ERROR_USAGE, "\"%s\" is no option; see quipu collect --help", arguments[1]);
}

static bool parse_deadline(const char *text, int *seconds, GError **error)
{
    gint64 value = DEFAULT_DEADLINE_S;
    if (text && !g_ascii_string_to_signed(text, 10, 1, DAY_S, &value, NULL))
        return fail(error, ERROR_USAGE, "deadline: \"%s\" is not a number of seconds from 1 to %d", text,
                    (int)DAY_S);
    *seconds = (int)value;
    return true;
}

static bool parse_since(const char *text, Request *request, GError **error)
{
    Timestamp time;
    if (!text)
        return true;
    if (timestamp_parse(text, DATE_ORDER_UNKNOWN, &time) != TIMESTAMP_OK || time.has_time)
        return fail(error, ERROR_USAGE, "since: \"%s\" is not a day; write it as 2023-10-27", text);
    g_autoptr(Zone) zone = zone_new(request->settings->timezone, error);
    if (!zone)
        return false;
    Day day = (Day)(time.seconds / DAY_S);
    /* To slurmdbd, the instant 0 means today. */
    request->since = MAX(zone_day_start(zone, day), 1);
    return day <= zone_today(zone) || fail(error, ERROR_USAGE, "since: %s is still to come", text);
}

static void record(const Settings *settings, const char *cluster, const GError *failure)
{
    g_autoptr(Db) db = database_open_writer(settings, NULL, NULL);
    if (db)
        source_record(db, SOURCE_COLLECTOR, cluster, failure);
}

static bool run(const Options *options, int *status, GError **error)
{
    int deadline_s;
    if (!parse_deadline(options->deadline, &deadline_s, error))
        return false;
    Verdict verdict = {0};
    if (options->only_checks) {
        bool reached = supervise(check, NULL, deadline_s, &verdict, error);
        g_free(verdict.cluster);
        return reached;
    }
    g_autoptr(Settings) settings = settings_load(options->config, error);
    Request request = {.settings = settings};
    if (!settings || !parse_since(options->since, &request, error))
        return false;
    bool ok = supervise(collect, &request, deadline_s, &verdict, error);
    g_autofree char *cluster = verdict.cluster;
    if (!verdict.blames_database)
        record(settings, cluster, *error);
    *status = verdict.rejects ? STATUS_REJECTS : STATUS_DONE;
    return ok;
}

static void show_version(void)
{
    g_autofree char *line =
        g_strdup_printf("quipu-collect " QUIPU_VERSION ", built for Slurm %d.%02d",
                        SLURM_VERSION_MAJOR(SLURM_VERSION_NUMBER), SLURM_VERSION_MINOR(SLURM_VERSION_NUMBER));
    console_result(line);
}

int main(int argc, char **argv)
{
    (void)signal(SIGPIPE, SIG_IGN);

    g_auto(Options) options = {0};
    g_autoptr(GError) error = NULL;
    int status = STATUS_DONE;
    if (parse_options(argc, argv, &options, &error)) {
        if (options.wants_help)
            (void)fputs(HELP, stdout);
        else if (options.wants_version)
            show_version();
        else
            run(&options, &status, &error);
    }
    if (!error)
        return status;
    g_autofree char *message = g_strconcat("quipu-collect: ", error->message, NULL);
    console_message(message);
    return g_error_matches(error, QUIPU_ERROR, ERROR_USAGE) ? STATUS_USAGE : STATUS_FAILED;
}
