#include "collector/session.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "core/people/unix_names.h"

#define CHECK_MUNGE "check that munged runs here with the cluster's key, with munge -n | unmunge"
#define REBUILD "build Quipu again, against the Slurm that is installed"

/* The errors whose fix is not that of a daemon that is down. */
static const struct {
    int code;
    const char *advice;
} ADVICE[] = {
    {SLURM_PROTOCOL_AUTHENTICATION_ERROR, CHECK_MUNGE},
    {ESLURM_AUTH_CRED_INVALID, CHECK_MUNGE},
    {SLURM_PROTOCOL_VERSION_ERROR, REBUILD},
    {ESLURM_DB_QUERY_TOO_WIDE, "the collector asks for a day at a time, so set MaxQueryTimeRange in "
                               "slurmdbd.conf to a day or more, or give its account AdminLevel=Operator"},
    {ESLURM_ACCESS_DENIED, "see PrivateData, or give the collector's account AdminLevel=Operator"},
};

bool session_prepare(Watch *watch, GError **error)
{
    /* libslurm would wait a minute for the file to appear. */
    const char *path = g_getenv("SLURM_CONF");
    if (path && access(path, R_OK) != 0)
        return fail(error, ERROR_FAILED, "cannot read %s, which SLURM_CONF names: %s; %s", path,
                    g_strerror(errno), party_advice(PARTY_CONFIGURATION));
    /* Otherwise it cuts an array's list of tasks at 64 characters. */
    g_setenv("SLURM_BITSTR_LEN", "0", TRUE);
    watch_turn_to(watch, PARTY_CONFIGURATION);
    slurm_init(NULL);
    if (slurm_conf.cluster_name)
        watch_tell(watch, NOTE_CLUSTER, "%s", slurm_conf.cluster_name);
    return true;
}

static GHashTable *names_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

Session *session_new(Watch *watch)
{
    Session *session = g_new(Session, 1);
    *session = (Session){.watch = watch,
                         .began = g_get_real_time() / G_USEC_PER_SEC,
                         .clusters = slurm_list_create(NULL),
                         .tres_names = names_new(),
                         .qos_names = names_new(),
                         .logins = names_new(),
                         .unix_groups = names_new(),
                         .association_logins = names_new(),
                         .live_jobs = g_hash_table_new(NULL, NULL)};
    return session;
}

void session_free(Session *session)
{
    if (session->accounting) {
        session_ask(session, PARTY_ACCOUNTING);
        slurmdb_connection_close(&session->accounting);
    }
    g_clear_pointer(&session->config, slurm_free_ctl_conf);
    slurm_list_destroy(session->clusters);
    g_hash_table_unref(session->tres_names);
    g_hash_table_unref(session->qos_names);
    g_hash_table_unref(session->logins);
    g_hash_table_unref(session->unix_groups);
    g_hash_table_unref(session->association_logins);
    g_hash_table_unref(session->live_jobs);
    g_clear_pointer(&session->partitions, slurm_free_partition_info_msg);
    json_decref(session->nodes);
    g_free(session->cluster);
    g_free(session);
}

void session_ask(Session *session, Party party)
{
    watch_turn_to(session->watch, party);
    errno = 0;
}

void session_blame(const Session *session, GError **error)
{
    int code = errno;
    Party party = session->watch->party;
    const char *advice = party_advice(party);
    for (size_t i = 0; i < G_N_ELEMENTS(ADVICE); i++)
        if (ADVICE[i].code == code)
            advice = ADVICE[i].advice;
    error_set(error, ERROR_FAILED, "cannot read from %s: %s; %s", party_name(party),
              code ? slurm_strerror(code) : "it gave no reason", advice);
}

static bool greet_controller(Session *session, GError **error)
{
    session_ask(session, PARTY_CONTROLLER);
    if (slurm_load_ctl_conf(0, &session->config) != SLURM_SUCCESS)
        return session_failed(session, error);
    session->cluster = g_ascii_strdown(session->config->cluster_name, -1);
    slurm_list_append(session->clusters, session->cluster);
    watch_tell(session->watch, NOTE_CLUSTER, "%s", session->cluster);

    stats_info_response_msg_t *statistics = NULL;
    session_ask(session, PARTY_CONTROLLER);
    if (slurm_get_statistics(&statistics, &(stats_info_request_msg_t){STAT_COMMAND_GET}) != SLURM_SUCCESS)
        return session_failed(session, error);
    session->has_backlog = statistics->dbd_agent_queue_size > 0;
    slurm_free_stats_response_msg(statistics);
    return true;
}

static bool connect_accounting(Session *session, GError **error)
{
    if (g_strcmp0(slurm_conf.accounting_storage_type, "accounting_storage/slurmdbd") != 0)
        return fail(error, ERROR_FAILED,
                    "slurm.conf has no AccountingStorageType=accounting_storage/slurmdbd, so there are no "
                    "jobs to collect; set slurmdbd up, or use quipu import cluster for the rest");
    session_ask(session, PARTY_ACCOUNTING);
    session->accounting = slurmdb_connection_get(NULL);
    /* A connection that failed is not NULL. */
    return (session->accounting && errno == 0) || session_failed(session, error);
}

static bool read_tres_names(Session *session, GError **error)
{
    session_ask(session, PARTY_ACCOUNTING);
    g_autoptr(list_t) all =
        slurmdb_tres_get(session->accounting, &(slurmdb_tres_cond_t){.count = NO_VAL, .with_deleted = 1});
    if (!all)
        return session_failed(session, error);
    EACH(slurmdb_tres_rec_t, tres, all)
        g_hash_table_insert(session->tres_names, GUINT_TO_POINTER(tres->id),
                            g_strjoin("/", tres->type, tres->name && *tres->name ? tres->name : NULL, NULL));
    return true;
}

static bool read_qos_names(Session *session, GError **error)
{
    session_ask(session, PARTY_ACCOUNTING);
    g_autoptr(list_t) all = slurmdb_qos_get(session->accounting, &(slurmdb_qos_cond_t){QOS_WITH_DELETED});
    if (!all)
        return session_failed(session, error);
    EACH(slurmdb_qos_rec_t, qos, all)
        g_hash_table_insert(session->qos_names, GUINT_TO_POINTER(qos->id), g_strdup(qos->name));
    return true;
}

bool session_connect(Session *session, GError **error)
{
    return greet_controller(session, error) && connect_accounting(session, error) &&
           read_tres_names(session, error) && read_qos_names(session, error);
}

static const char *look_up(Watch *watch, GHashTable *known, guint id, const char *(*find)(guint))
{
    if (!g_hash_table_contains(known, GUINT_TO_POINTER(id))) {
        Party before = watch->party;
        watch_turn_to(watch, PARTY_NAMES);
        g_hash_table_insert(known, GUINT_TO_POINTER(id), g_strdup(find(id)));
        watch_turn_to(watch, before);
    }
    return name_by_id(known, id);
}

const char *session_login(Session *session, uid_t uid)
{
    return look_up(session->watch, session->logins, uid, unix_user_name);
}

const char *session_unix_group(Session *session, gid_t gid)
{
    return look_up(session->watch, session->unix_groups, gid, unix_group_name);
}
