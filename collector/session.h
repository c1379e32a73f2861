/* One visit to Slurm: its settings, a connection to slurmdbd, and the names behind its numbers. */
#pragma once

#include "collector/compat.h"
#include "collector/watch.h"
#include "core/base/json.h"

typedef struct {
    Watch *watch;
    gint64 began; /* before anything was asked */
    char *cluster;
    list_t *clusters; /* that name alone, for slurmdbd's conditions */
    slurm_conf_t *config;
    bool has_backlog; /* slurmctld held records that slurmdbd had not got yet */
    void *accounting;

    GHashTable *tres_names, *qos_names; /* by id, deleted ones too */
    GHashTable *logins, *unix_groups;   /* those looked up so far, by id */

    /* Left by the readers of the present state, for those that follow. */
    GHashTable *association_logins; /* by the association's id */
    GHashTable *live_jobs;          /* the ids of those that slurmctld runs */
    partition_info_msg_t *partitions;
    json_t *nodes;
} Session;

/* Has libslurm read its configuration. Call it once, before any session. */
bool session_prepare(Watch *watch, GError **error);

/* slurmdbd shows a connection the data as it was at the first query, so fresh data needs a new session. */
Session *session_new(Watch *watch);
bool session_connect(Session *session, GError **error);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

/* Goes before each call to Slurm. */
void session_ask(Session *session, Party party);

/* Explains why that call failed, by errno. */
void session_blame(const Session *session, GError **error);

/* session_blame() as an expression that is false. */
#define session_failed(...) (session_blame(__VA_ARGS__), false)

/* A login or a group's name, which belongs to the session. NULL if this machine does not know the id. */
const char *session_login(Session *session, uid_t uid);
const char *session_unix_group(Session *session, gid_t gid);

static inline const char *name_by_id(GHashTable *names, guint id)
{
    return g_hash_table_lookup(names, GUINT_TO_POINTER(id));
}
