#include "collector/access.h"

#include <string.h>
#include <unistd.h>

#include "core/base/text.h"

/* What the collector reads. PrivateData=cloud shows more, not less. */
static const struct {
    uint16_t flag;
    const char *word;
} SECRETS[] = {
    {PRIVATE_DATA_ACCOUNTS, "accounts"},
    {PRIVATE_DATA_EVENTS, "events"},
    {PRIVATE_DATA_JOBS, "jobs"},
    {PRIVATE_DATA_NODES, "nodes"},
    {PRIVATE_DATA_PARTITIONS, "partitions"},
    {PRIVATE_DATA_RESERVATIONS, "reservations"},
    {PRIVATE_DATA_USAGE, "usage"},
    {PRIVATE_DATA_USERS, "users"},
};

/* Each daemon has a PrivateData of its own, and ignores the words for what it does not serve. */
#define HIDDEN_BY_CONTROLLER                                                                                 \
    (PRIVATE_DATA_JOBS | PRIVATE_DATA_NODES | PRIVATE_DATA_PARTITIONS | PRIVATE_DATA_RESERVATIONS |          \
     PRIVATE_DATA_USAGE | PRIVATE_DATA_USERS)
#define HIDDEN_BY_ACCOUNTING                                                                                 \
    (PRIVATE_DATA_ACCOUNTS | PRIVATE_DATA_EVENTS | PRIVATE_DATA_JOBS | PRIVATE_DATA_RESERVATIONS |           \
     PRIVATE_DATA_USERS)

static bool sees_everything(const Session *session, list_t *users, const char *login)
{
    if (geteuid() == 0 || geteuid() == session->config->slurm_user_id)
        return true;
    EACH(slurmdb_user_rec_t, user, users)
        if (g_ascii_strcasecmp(user->name, login) == 0)
            return user->admin_level >= SLURMDB_ADMIN_OPERATOR;
    return false;
}

static bool refuse(const char *cause, const char *login, GError **error)
{
    return fail(error, ERROR_FAILED,
                "%s the account %s; run the collector as SlurmUser, or make this account an operator: "
                "sacctmgr add user %s Account=ACCOUNT AdminLevel=Operator",
                cause, login, login);
}

static bool check_flags(unsigned flags, const char *file, const char *login, GError **error)
{
    g_autoptr(GString) cause = g_string_new("PrivateData=");
    for (size_t i = 0, count = 0; i < G_N_ELEMENTS(SECRETS); i++)
        if (flags & SECRETS[i].flag)
            g_string_append_printf(cause, "%s%s", count++ ? "," : "", SECRETS[i].word);
    g_string_append_printf(cause, " in %s hides data from", file);
    return !flags || refuse(cause->str, login, error);
}

#if SLURMDBD_TELLS_PRIVATE_DATA
static unsigned parse_flags(const char *list)
{
    unsigned flags = 0;
    g_auto(GStrv) words = text_split_list(list);
    for (size_t i = 0; i < G_N_ELEMENTS(SECRETS); i++)
        if (g_strv_contains((const char *const *)words, SECRETS[i].word))
            flags |= SECRETS[i].flag;
    return flags;
}
#endif

static bool check_accounting(G_GNUC_UNUSED Session *session, const char *login, GError **error)
{
#if SLURMDBD_TELLS_PRIVATE_DATA
    session_ask(session, PARTY_ACCOUNTING);
    g_autoptr(list_t) settings = slurmdb_config_get(session->accounting);
    if (!settings)
        return session_failed(session, error);
    EACH(SlurmSetting, setting, settings)
        if (strcmp(setting->name, "PrivateData") == 0)
            return check_flags(parse_flags(setting->value) & HIDDEN_BY_ACCOUNTING, "slurmdbd.conf", login,
                               error);
#endif
    return refuse("this Slurm does not tell whether PrivateData in slurmdbd.conf hides data from", login,
                  error);
}

bool access_check(Session *session, list_t *users, GError **error)
{
    const char *login = session_login(session, geteuid());
    login = login ? login : "LOGIN";
    return sees_everything(session, users, login) ||
           (check_flags(session->config->private_data & HIDDEN_BY_CONTROLLER, "slurm.conf", login, error) &&
            check_accounting(session, login, error));
}
