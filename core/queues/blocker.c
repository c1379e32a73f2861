#include "core/queues/blocker.h"

#include <string.h>

#include "core/base/calendar.h"
#include "core/cluster/limits.h"
#include "core/queues/context.h"

struct Blockers {
    Db *db;
    GPtrArray *setups; /* loaded when the first job needs them */
    json_t *uses;      /* by all that a use depends on */
};

static const char *const PER_JOB_SCOPES[] = {"job", "node", "job_minimum", "job_minutes", NULL};

Blockers *blockers_new(Db *db)
{
    Blockers *blockers = g_new(Blockers, 1);
    *blockers = (Blockers){.db = db, .uses = json_object()};
    return blockers;
}

void blockers_free(Blockers *blockers)
{
    g_clear_pointer(&blockers->setups, g_ptr_array_unref);
    json_decref(blockers->uses);
    g_free(blockers);
}

static bool is(const json_t *limit, const char *name, const char *value)
{
    return g_strcmp0(member_text(limit, name), value) == 0;
}

static bool is_meant(const json_t *limit, const Reason *reason)
{
    const char *source = member_text(limit, "source"), *resource = member_text(limit, "resource");
    bool of_association = strcmp(source, "user") == 0 || strcmp(source, "account") == 0;
    bool is_family = !*reason->resource || g_str_has_suffix(reason->resource, "/");
    return is(limit, "scope", reason->scope) &&
           strcmp(of_association ? "association" : source, reason->owner) == 0 &&
           (is_family ? g_str_has_prefix(resource, reason->resource)
                      : strcmp(resource, reason->resource) == 0);
}

/* In the limit's own unit; -1 if unknown. */
static gint64 asked_of(const json_t *limit, const json_t *job)
{
    const char *resource = member_text(limit, "resource");
    gint64 seconds = member_int(job, "time_limit_s", -1);
    if (strcmp(resource, "time_s") == 0)
        return seconds;
    if (g_str_has_suffix(resource, "jobs"))
        return 1;
    gint64 amount =
        member_int(member(job, "resources"), resource, g_str_has_prefix(resource, "gres/") ? 0 : -1);
    gint64 nodes = MAX(1, member_int(job, "nodes", 1)), product;
    if (amount > 0 && is(limit, "scope", "node"))
        return (amount - 1) / nodes + 1;
    if (amount > 0 && strstr(member_text(limit, "scope"), "minutes"))
        return seconds < 0 || __builtin_mul_overflow(amount, seconds / MINUTE_S, &product) ? -1 : product;
    return amount;
}

/* Whose jobs count against a limit. A member that is NULL does not narrow them. */
typedef struct {
    const char *login, *account, *partition;
} Holder;

static Holder holder_of(const Terms *terms, const json_t *limit, const json_t *job)
{
    const char *login = member_text(job, "user"), *account = member_text(terms->association, "account");
    if (is(limit, "source", "qos"))
        return (Holder){is(limit, "scope", "user") ? login : NULL,
                        is(limit, "scope", "account") ? account : NULL, NULL};
    if (is(limit, "source", "user") || is(limit, "scope", "user"))
        return (Holder){login, account, member_text(terms->association, "partition")};
    return (Holder){0};
}

static Query *query_of_use(const Terms *terms, const json_t *limit, Holder holder)
{
    Query *query = queues_query(is(limit, "scope", "group_minutes") ? "limit_use_minutes" : "limit_use",
                                terms->setup, holder.partition);
    query_text(query, "resource", member_text(limit, "resource"));
    query_text(query, "source_name", member_text(limit, "source_name"));
    query_text(query, "owner", holder.login);
    query_text(query, "account", holder.account);
    query_add(query, "is_partitions",
              is(limit, "source_name", member_text(terms->partition, "qos")) ? "true" : "false");
    if (is(limit, "source", "qos"))
        query_include(query, "counts", "limit_use_by_qos");
    if (holder.login)
        query_add(query, "among", " AND login = {owner}");
    if (holder.partition)
        query_add(query, "among", " AND {partition} = ANY (partitions)");
    if (holder.account || !is(limit, "source", "qos")) {
        query_add(query, "in_account",
                  holder.account ? "account = {account}" : "account = ANY (ARRAY(TABLE family))");
        query_add(query, "among", " AND ({in_account} OR account IS NULL)");
        query_add(query, "counts", " AND {in_account}");
    }
    if (is(limit, "scope", "group_running_minutes"))
        query_add(query, "weight", "* minutes_left");
    return query;
}

/* A number or null, which belongs to `blockers`. How much of a QOS's budget is spent is not stored. */
static json_t *use_of(Blockers *blockers, const Terms *terms, const json_t *limit, const json_t *job,
                      GError **error)
{
    if (g_strv_contains(PER_JOB_SCOPES, member_text(limit, "scope")) ||
        (is(limit, "scope", "group_minutes") && is(limit, "source", "qos")))
        return json_null();
    Holder holder = holder_of(terms, limit, job);
    g_autoptr(json_t) subject = json_pack("[s, O, s?, s?, s?]", terms->setup->name, limit, holder.login,
                                          holder.account, holder.partition);
    g_autoptr(GString) key = g_string_new(NULL);
    json_append(key, subject);
    if (!json_object_get(blockers->uses, key->str)) {
        g_autoptr(Query) query = query_of_use(terms, limit, holder);
        g_autoptr(json_t) row = query_object(query, blockers->db, error);
        if (!row)
            return NULL;
        json_object_set_new(blockers->uses, key->str, member_ref(row, "used"));
    }
    return json_object_get(blockers->uses, key->str);
}

/* How far the job would take it past its value. */
static gint64 excess(const json_t *limit)
{
    gint64 over =
        member_int(limit, "used", 0) + member_int(limit, "asked", 0) - member_int(limit, "value", 0);
    return is(limit, "scope", "job_minimum") ? -over : over;
}

/* Several may fit a reason: those on each type of GPU, or those of each account above the user. */
static bool keep_tightest(Blockers *blockers, const Terms *terms, const json_t *job, const Reason *reason,
                          json_t **tightest, GError **error)
{
    g_autoptr(json_t) limits = limits_of(terms);
    size_t index;
    json_t *limit;
    json_array_foreach(limits, index, limit) {
        gint64 asked = asked_of(limit, job);
        if (!is_meant(limit, reason) || (asked == 0 && !is(limit, "scope", "job_minimum")))
            continue;
        json_t *used = use_of(blockers, terms, limit, job, error);
        if (!used)
            return false;
        json_object_set(limit, "used", used);
        json_object_set_new(limit, "asked", asked < 0 ? json_null() : json_integer(asked));
        if (json_is_null(*tightest) || excess(limit) > excess(*tightest)) {
            json_decref(*tightest);
            *tightest = json_incref(limit);
        }
    }
    return true;
}

static Setup *setup_named(const GPtrArray *setups, const char *name)
{
    guint index = 0;
    while (strcmp(((Setup *)setups->pdata[index])->name, name) != 0)
        index++;
    return setups->pdata[index];
}

json_t *blockers_find(Blockers *blockers, const json_t *job, const Reason *reason, GError **error)
{
    if (!reason->scope)
        return json_null();
    if (!blockers->setups && !(blockers->setups = setups_load(blockers->db, NULL, error)))
        return NULL;
    Setup *setup = setup_named(blockers->setups, member_text(job, "cluster"));
    g_autoptr(json_t) tightest = json_null();
    size_t index;
    const json_t *name;
    json_array_foreach(member(job, "partitions"), index, name) {
        Terms terms;
        if (!terms_of_job(setup, setup_partition(setup, json_string_value(name)), member_text(job, "user"),
                          member_text(job, "account"), member_text(job, "qos"), &terms, error) ||
            !keep_tightest(blockers, &terms, job, reason, &tightest, error))
            return NULL;
    }
    return g_steal_pointer(&tightest);
}
