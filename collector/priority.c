/* What sprio and sshare show. */
#include <math.h>

#include "collector/parts.h"
#include "collector/values.h"
#include "core/base/calendar.h"

static void set_points(json_t *factors, const char *name, double points)
{
    json_object_set_new(factors, name, json_integer(isfinite(points) ? llrint(points) : 0));
}

static json_t *factors_of(const priority_factors_object_t *job)
{
    /* A priority that an admin has set is made of nothing. */
    static const PriorityFactors none = {.nice = NICE_OFFSET, .priority_site = NICE_OFFSET};
    const PriorityFactors *points = PRIORITY_FACTORS(job);
    if (job->direct_prio > 0 || !points)
        points = &none;
    double tres = 0;
    for (uint32_t i = 0; points->priority_tres && i < points->tres_cnt; i++)
        tres += rint(points->priority_tres[i]);
    json_t *factors = json_object();
    set_points(factors, "age", points->priority_age);
    set_points(factors, "association", points->priority_assoc);
    set_points(factors, "fair_share", points->priority_fs);
    set_points(factors, "job_size", points->priority_js);
    set_points(factors, "partition", points->priority_part);
    set_points(factors, "qos", points->priority_qos);
    set_points(factors, "tres", tres);
    set_points(factors, "site", (double)points->priority_site - NICE_OFFSET);
    set_points(factors, "nice", (double)points->nice - NICE_OFFSET);
    return factors;
}

static bool is_multifactor(const Session *session)
{
    return g_strcmp0(session->config->priority_type, "priority/basic") != 0;
}

bool parts_read_priorities(Session *session, Snapshot *snapshot, GError **error)
{
    json_t *rows = snapshot_rows(snapshot, PART_PRIORITIES);
    if (!is_multifactor(session))
        return true;
    priority_factors_response_msg_t *reply = NULL;
    session_ask(session, PARTY_CONTROLLER);
    if (LOAD_PRIORITIES(&reply) != SLURM_SUCCESS)
        return session_failed(session, error);
    if (!reply)
        return true;
    EACH(priority_factors_object_t, job, reply->priority_factors_list)
        json_array_append_new(rows,
                              json_pack("{sI so so}", "raw_number", (json_int_t)PRIORITY_JOB_ID(job),
                                        "partition", value_text(job->partition), "factors", factors_of(job)));
    slurm_free_priority_factors_response_msg(reply);
    return true;
}

typedef struct {
    const slurm_conf_t *config;
    const assoc_mgr_info_msg_t *reply;
    GHashTable *accounts; /* their associations, by name */
} Shares;

/*
 * Without Fair Tree, slurmctld works a user's out only when it needs it, by the formula in Slurm's "Classic
 * Fairshare Algorithm". Negative if it is unknown.
 */
static double effective_usage(const Shares *shares, const slurmdb_assoc_rec_t *association)
{
    const slurmdb_assoc_usage_t *usage = association->usage;
    if (usage->usage_efctv < NO_VAL - 1.0)
        return (double)usage->usage_efctv;
    const slurmdb_assoc_rec_t *root = g_hash_table_lookup(shares->accounts, "root");
    const slurmdb_assoc_rec_t *account = g_hash_table_lookup(shares->accounts, association->acct);
    if (!root || !account || shares->config->priority_flags & PRIORITY_FLAGS_DEPTH_OBLIVIOUS)
        return -1;
    double own = root->usage->usage_raw > 0 ? (double)MIN(usage->usage_raw / root->usage->usage_raw, 1) : 0;
    double above = (double)account->usage->usage_efctv;
    if (account == root)
        return own;
    if (association->shares_raw == SLURMDB_FS_USE_PARENT || usage->level_shares == 0)
        return above;
    return own + (above - own) * association->shares_raw / usage->level_shares;
}

static json_t *share_factor(const slurm_conf_t *config, const slurmdb_assoc_usage_t *usage, double effective)
{
    if (config->priority_flags & PRIORITY_FLAGS_FAIR_TREE)
        return value_real(usage->fs_factor);
    if (effective < 0)
        return json_null();
    double damping = MAX(config->fs_dampening_factor, 1);
    return value_real(usage->shares_norm > 0 ? exp2(-effective / usage->shares_norm / damping) : 0);
}

static json_t *used_minutes(const assoc_mgr_info_msg_t *reply, const slurmdb_assoc_usage_t *usage)
{
    json_t *minutes = json_object();
    for (uint32_t i = 0; usage->usage_tres_raw && i < MIN(reply->tres_cnt, usage->tres_cnt); i++) {
        long double used = usage->usage_tres_raw[i] / MINUTE_S;
        if (used >= 0 && used < G_MAXINT64)
            json_object_set_new(minutes, reply->tres_names[i], json_integer((json_int_t)used));
    }
    return minutes;
}

static json_t *share_row(const Shares *shares, const slurmdb_assoc_rec_t *association)
{
    double effective = effective_usage(shares, association);
    json_t *row = json_object();
    json_object_set_new(row, "account", json_text(association->acct));
    json_object_set_new(row, "login", value_text(association->user));
    json_object_set_new(row, "partition", value_text(association->partition));
    if (association->user)
        json_object_set_new(row, "factor", share_factor(shares->config, association->usage, effective));
    json_object_set_new(row, "share", value_real(association->usage->shares_norm));
    json_object_set_new(row, "usage", value_real(effective));
    json_object_set_new(row, "used_minutes", used_minutes(shares->reply, association->usage));
    return row;
}

/* sshare's own call is in no public header. */
bool parts_read_fair_shares(Session *session, Snapshot *snapshot, GError **error)
{
    json_t *rows = snapshot_rows(snapshot, PART_FAIR_SHARES);
    if (!is_multifactor(session))
        return true;
    assoc_mgr_info_request_msg_t request = {.flags = ASSOC_MGR_INFO_FLAG_ASSOC};
    assoc_mgr_info_msg_t *reply = NULL;
    session_ask(session, PARTY_CONTROLLER);
    if (slurm_load_assoc_mgr_info(&request, &reply) != SLURM_SUCCESS || !reply)
        return session_failed(session, error);
    g_autoptr(GHashTable) accounts = g_hash_table_new(g_str_hash, g_str_equal);
    EACH(slurmdb_assoc_rec_t, association, reply->assoc_list)
        if (association->acct && association->usage && !association->user)
            g_hash_table_insert(accounts, association->acct, (void *)association);
    Shares shares = {session->config, reply, accounts};
    EACH(slurmdb_assoc_rec_t, association, reply->assoc_list)
        if (association->acct && association->usage)
            json_array_append_new(rows, share_row(&shares, association));
    slurm_free_assoc_mgr_info_msg(reply);
    return true;
}
