/* The checks of Slurm, which quipu-collect makes, since only it links libslurm. */
#include <gio/gio.h>
#include <grp.h>
#include <pwd.h>
#include <string.h>
#include <unistd.h>

#include "server/collector.h"
#include "server/doctor/doctor.h"

#define REBUILD "install the quipu-collect that is built for this Slurm, or build it again"

/* libslurm itself gives up on slurmctld after ten seconds. */
#define DEADLINE "--deadline=15"

/* Where Slurm's commands look, unless $SLURM_CONF says; the last is a configless node's copy. */
static const char *const USUAL_CONFIGS[] = {"/etc/slurm/slurm.conf", "/usr/local/etc/slurm.conf",
                                            "/run/slurm/conf/slurm.conf"};

typedef struct {
    uid_t uid;
    gid_t gid;
} Account;

typedef struct {
    char *output, *errors;
    bool succeeded;
} Outcome;

static void outcome_clear(Outcome *outcome)
{
    g_free(outcome->output);
    g_free(outcome->errors);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

static void become(void *data)
{
    const Account *account = data;
    if (geteuid() != account->uid &&
        (setgroups(0, NULL) != 0 || setgid(account->gid) != 0 || setuid(account->uid) != 0))
        _exit(126);
}

static Outcome run(const char *program, const char *option, Account account)
{
    const char *arguments[] = {program, option, DEADLINE, NULL};
    Outcome outcome = {0};
    g_autoptr(GError) error = NULL;
    int status;
    if (g_spawn_sync("/", (char **)arguments, NULL, 0, become, &account, &outcome.output, &outcome.errors,
                     &status, &error))
        outcome.succeeded = status == 0;
    else
        outcome = (Outcome){g_strdup(""), g_strdup(error->message), false};
    g_strstrip(outcome.errors);
    return outcome;
}

/* The collector's own message comes after whatever libslurm has logged. */
static const char *cause_of(const Outcome *outcome)
{
    const char *own = g_strrstr(outcome->errors, COLLECTOR_NAME ": ");
    return own ? own + strlen(COLLECTOR_NAME ": ") : outcome->errors;
}

/* Such as 22.05, from the text after `mark`. The caller frees it. */
static char *release_after(const char *text, const char *mark)
{
    const char *found = text ? strstr(text, mark) : NULL;
    return found ? g_strndup(found + strlen(mark), strlen("22.05")) : NULL;
}

static bool has_slurm(const Doctor *doctor)
{
    bool found = doctor->collector_user || collector_is_told_of_slurm();
    for (size_t i = 0; i < G_N_ELEMENTS(USUAL_CONFIGS); i++)
        found |= access(USUAL_CONFIGS[i], F_OK) == 0;
    return found;
}

/* What Slurm hides depends on who asks, and from root it hides nothing. */
static const struct passwd *choose_account(Doctor *doctor)
{
    const char *asked = doctor->collector_user;
    const struct passwd *account = asked || geteuid() == 0 ? getpwnam(asked ? asked : SERVICE_ACCOUNT) : NULL;
    if (!asked)
        account = account ? account : getpwuid(geteuid());
    if (account && (geteuid() == 0 || account->pw_uid == geteuid()))
        return account;
    doctor_problem(doctor, "run quipu doctor as root, with --collector-user LOGIN",
                   "cannot act as the account %s", asked ? asked : "of this process");
    return NULL;
}

static void check_release(Doctor *doctor, const char *built_for, const char *running)
{
    doctor->check = "slurm_version";
    if (!running)
        doctor_skip(doctor, "the collector is built for %s, and slurmctld has not told its own", built_for);
    else if (g_strcmp0(built_for, running) != 0)
        doctor_problem(doctor, REBUILD, "the collector is built for Slurm %s, but slurmctld is %s", built_for,
                       running);
    doctor_fine(doctor, "%s, as the collector is built for", running);
}

static void check_reach(Doctor *doctor, const Outcome *visit, const char *login)
{
    bool hides = !visit->succeeded && strstr(cause_of(visit), "PrivateData");
    if (!visit->succeeded && !hides)
        doctor_problem(doctor, NULL, "%s", cause_of(visit));
    doctor_fine(doctor, "slurmctld and slurmdbd answer");
    doctor->check = "private_data";
    if (hides)
        doctor_problem(doctor, NULL, "%s", cause_of(visit));
    else if (!visit->succeeded)
        doctor_skip(doctor, "this needs Slurm");
    doctor_fine(doctor, "Slurm hides nothing from the account %s", login);
}

void check_slurm(Doctor *doctor)
{
    g_autoptr(GError) error = NULL;
    if (!collector_read_environment(doctor->config, &error)) {
        doctor_problem(doctor, NULL, "%s", error->message);
        return;
    }
    g_autofree char *program = collector_path(NULL);
    if (!program || access(program, F_OK) != 0) {
        doctor_skip(doctor, COLLECTOR_NAME " is not installed here");
        return;
    }
    if (!has_slurm(doctor)) {
        doctor_skip(doctor, "no slurm.conf was found; set SLURM_CONF in /etc/quipu/collect.env");
        return;
    }
    const struct passwd *entry = choose_account(doctor);
    if (!entry)
        return;
    g_autofree char *login = g_strdup(entry->pw_name);
    Account account = {entry->pw_uid, entry->pw_gid};
    g_auto(Outcome) version = run(program, "--version", account);
    g_autofree char *built_for = release_after(version.output, "built for Slurm ");
    if (!built_for) {
        /* Each release of Slurm renames its library, so this is how an upgrade shows. */
        doctor->check = "slurm_version";
        doctor_problem(doctor, REBUILD, "the collector does not start: %s", cause_of(&version));
        return;
    }
    g_auto(Outcome) visit = run(program, "--check", account);
    g_autofree char *running = release_after(visit.output, "Slurm: ");
    check_reach(doctor, &visit, login);
    check_release(doctor, built_for, running);
}
