#include "core/planner/planner.h"

#include <string.h>

#include "core/base/order.h"
#include "core/base/text.h"
#include "core/cluster/fit.h"
#include "core/cluster/hardware.h"
#include "core/cluster/prose.h"
#include "core/cluster/purpose.h"
#include "core/planner/script.h"
#include "core/planner/wording.h"
#include "core/queues/partition_row.h"

/* One cluster, for one caller. */
typedef struct {
    const Planner *planner;
    const Estimator *estimator;
    Setup *setup;      /* NULL if its partitions have not been read */
    const char *login; /* NULL for nobody in particular */
} Venue;

static Setup *setup_of(const Planner *planner, const Estimator *estimator)
{
    for (guint i = 0; i < planner->setups->len; i++) {
        Setup *setup = planner->setups->pdata[i];
        if (setup->id == estimator->id && setup->partitions)
            return setup;
    }
    return NULL;
}

bool planner_open(Planner *planner, const QueuesContext *context, GError **error)
{
    *planner = (Planner){context, .seen = json_object()};
    if (!(planner->setups = setups_load(context->db, context->cluster, error)) ||
        !(planner->estimators = estimators_open(context->estimates, context->db, context->cluster, error)))
        return false;
    for (guint i = 0; i < planner->estimators->len; i++) {
        const Estimator *estimator = planner->estimators->pdata[i];
        if (setup_of(planner, estimator))
            continue;
        g_autoptr(Query) query = query_new("wait_seen_partitions");
        query_int(query, "cluster", estimator->id);
        query_text(query, "name", context->cluster);
        if (json_object_set_new(planner->seen, estimator->name, query_objects(query, context->db, error)) !=
            0)
            return false;
    }
    return true;
}

void planner_clear(Planner *planner)
{
    g_clear_pointer(&planner->estimators, g_ptr_array_unref);
    g_clear_pointer(&planner->setups, g_ptr_array_unref);
    json_decref(planner->seen);
}

void ranking_clear(Ranking *ranking)
{
    json_decref(ranking->rows);
    json_decref(ranking->excluded);
}

/* An admin's own login, such as the service's, is often none of Slurm's. */
static bool venue_at(const Planner *planner, guint index, Venue *venue, GError **error)
{
    const QueuesContext *context = planner->context;
    const Estimator *estimator = planner->estimators->pdata[index];
    *venue = (Venue){planner, estimator, setup_of(planner, estimator), context->login};
    if (!venue->setup)
        return true;
    const json_t *associations = setup_associations(venue->setup, context->login, error);
    if (context->scope->admin && !json_array_size(associations) &&
        setup_knows(venue->setup, "associations") && strcmp(context->login, context->scope->user) == 0)
        venue->login = NULL;
    return associations != NULL;
}

static const json_t *partitions_of(const Venue *venue)
{
    return venue->setup ? venue->setup->partitions : member(venue->planner->seen, venue->estimator->name);
}

static json_t *caveats_of(const Venue *venue, const Terms *terms, const JobRequest *request, const Fit *fit,
                          const Expected *expected)
{
    const json_t *hardware = member(venue->estimator->hardware, member_text(terms->partition, "name"));
    /* Slurm's sample configuration calls its only partition "debug", and sites keep the name. */
    Purpose purpose = member_is_true(terms->partition, "is_default")
                          ? PURPOSE_BATCH
                          : partition_purpose(member_text(terms->partition, "name"));
    const struct {
        const char *name;
        bool holds;
    } caveats[] = {
        {"gpu_nodes", !request->gpus && hardware_all_have_gpus(member(hardware, "kinds"))},
        {"interactive", purpose == PURPOSE_INTERACTIVE},
        {"debugging", purpose == PURPOSE_DEBUGGING},
        {"whole_nodes", member_is_true(terms->partition, "whole_nodes")},
        {"more_cpus", fit->memory_adds_cpus},
        {"maintenance", expected->meets_maintenance},
        {"access_unknown", terms->in_doubt || !venue->login},
        {"unchecked", !venue->setup || !hardware},
    };
    json_t *names = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(caveats); i++)
        if (caveats[i].holds)
            json_array_append_new(names, json_string(caveats[i].name));
    return names;
}

static json_t *row_for(const Venue *venue, const Terms *terms, const JobRequest *request, const Fit *fit)
{
    const char *cluster = venue->estimator->name, *account = member_text(terms->association, "account");
    JobRequest named = *request;
    named.partition = member_text(terms->partition, "name");
    named.account = terms->names_account ? account : request->account;
    named.qos = terms->names_qos ? terms->qos : request->qos;
    const json_t *hardware = member(venue->estimator->hardware, named.partition);
    g_strlcpy(named.gpu_type, hardware_spell_gpu_type(hardware, request->gpu_type), sizeof named.gpu_type);
    Expected expected = estimator_expect(
        venue->estimator,
        (WaitRequest){named.partition, venue->planner->context->login,
                      named.account ? named.account : account, named.qos ? named.qos : terms->qos,
                      job_request_gpu_type(request), fit->cpus, fit->memory_mib, request->gpus,
                      request->nodes, request->time_limit_s});
    g_autofree char *script = script_write(&named, venue->planner->estimators->len > 1 ? cluster : NULL);
    json_t *row = json_pack("{s:s, s:s?}", "cluster", cluster, "partition", named.partition);
    expected_describe(&expected, row);
    g_autoptr(json_t) more = json_pack(
        "{s:b, s:s?, s:s?, s:I, s:o, s:s}", "is_default", member_is_true(terms->partition, "is_default"),
        "account", terms->names_account ? account : NULL, "qos", terms->names_qos ? terms->qos : NULL, "cpus",
        (json_int_t)fit->cpus, "caveats", caveats_of(venue, terms, request, fit, &expected), "sbatch",
        script);
    json_object_update(row, more);
    return row;
}

/* Its distance is how many limits the job fails, and then by how much the first. Other refusals come last. */
static json_t *exclusion_of(const char *cluster, const json_t *partition, const Fit *fit)
{
    double value = member_number(fit->limit, "value"), asked = member_number(fit->limit, "asked");
    double distance = fit->limit ? fit->limits_failed - MIN(value, asked) / MAX(value, asked) : G_MAXINT;
    bool for_memory = fit->memory_adds_cpus && member_is(fit->limit, "resource", "cpu") &&
                      !member_is(fit->limit, "source", "nodes");
    return json_pack("{s:s, s:o, s:s, s:O?, s:o, s:f}", "cluster", cluster, "partition",
                     member_ref(partition, "name"), "why_not", fit->why_not, "limit", fit->limit,
                     "cpus_for_memory", for_memory ? json_integer(fit->cpus) : json_null(), "distance",
                     fit->lacks_nodes && !fit->limit ? 0 : distance);
}

static int compare_distances(const json_t *a, const json_t *b)
{
    return member_compare(a, b, "distance");
}

static bool consider(const Venue *venue, const json_t *partition, const JobRequest *request, Ranking *ranking,
                     GError **error)
{
    const Estimator *estimator = venue->estimator;
    const json_t *hardware = member(estimator->hardware, member_text(partition, "name"));
    Terms terms = {.partition = partition};
    const Wish wish = {venue->login, request->account, request->qos};
    if (venue->setup && !terms_of_wish(venue->setup, partition, wish, &terms, error))
        return false;
    g_auto(Fit) fit = venue->setup ? fit_request(&terms, hardware, request)
                                   : (Fit){.cpus = request->cpus,
                                           .memory_mib = request->memory_mib * MAX(request->nodes, 1)};
    /* Nodes come back when their maintenance ends; nobody knows when others will. */
    if (!fit.why_not && fit.lacks_nodes &&
        hardware_next_opening(hardware, estimator->now, 1) == estimator->now)
        fit.why_not = "nodes_down";
    if (fit.why_not)
        json_array_append_new(ranking->excluded, exclusion_of(estimator->name, partition, &fit));
    else
        json_array_append_new(ranking->rows, row_for(venue, &terms, request, &fit));
    return true;
}

/* How far a batch job would be out of place. Idle CPUs beside GPUs are for the jobs that need those GPUs. */
static int intrusion_of(const json_t *row)
{
    return 2 * member_lists(row, "caveats", "gpu_nodes") + member_lists(row, "caveats", "interactive") +
           member_lists(row, "caveats", "debugging");
}

static int compare_intrusions(const json_t *a, const json_t *b)
{
    return intrusion_of(a) - intrusion_of(b);
}

/* A median that is shorter by a few minutes does not make up for a bound that is longer by hours. */
static double delay_of(const json_t *row)
{
    return member(row, "median_s")
               ? (member_number(row, "median_s") + MINUTE_S) * (member_number(row, "p90_s") + MINUTE_S)
               : G_MAXDOUBLE;
}

static int compare_merits(const json_t *a, const json_t *b)
{
    int order = compare_intrusions(a, b);
    return order ? order : COMPARE(delay_of(a), delay_of(b));
}

static void set_ranks(json_t *rows)
{
    g_autoptr(json_t) advised = json_copy(rows);
    json_sort(advised, compare_merits);
    for (size_t i = 0; i < json_array_size(advised); i++)
        json_object_set_new(json_array_get(advised, i), "rank", json_integer((json_int_t)i + 1));
}

static int compare_rows(const json_t *a, const json_t *b)
{
    int order = wait_compare(a, b);
    if (!order)
        order = compare_intrusions(a, b);
    return order ? order : member_is_true(b, "is_default") - member_is_true(a, "is_default");
}

bool planner_rank(Planner *planner, const JobRequest *request, Ranking *ranking, GError **error)
{
    *ranking = (Ranking){json_array(), json_array()};
    g_auto(GStrv) named = text_split_list(request->partition);
    for (guint i = 0; i < planner->estimators->len; i++) {
        Venue venue;
        if (!venue_at(planner, i, &venue, error))
            return false;
        size_t index;
        const json_t *partition;
        json_array_foreach(partitions_of(&venue), index, partition)
            if (partition_is_shown(planner->context->scope, partition) &&
                (!request->partition ||
                 (member(partition, "name") &&
                  g_strv_contains((const char *const *)named, member_text(partition, "name")))) &&
                !consider(&venue, partition, request, ranking, error))
                return false;
    }
    json_sort(ranking->rows, compare_rows);
    set_ranks(ranking->rows);
    json_sort(ranking->excluded, compare_distances);
    for (size_t i = 0; i < json_array_size(ranking->excluded); i++)
        json_object_del(json_array_get(ranking->excluded, i), "distance");
    return true;
}

json_t *ranking_best(const Ranking *ranking)
{
    size_t index;
    json_t *row;
    json_array_foreach(ranking->rows, index, row)
        if (member_int(row, "rank", 0) == 1)
            return row;
    return NULL;
}

static void offer(json_t *choices, const char *list, const char *name)
{
    if (name && !member_lists(choices, list, name))
        json_array_append_new(member(choices, list), json_string(name));
}

static void offer_partition(const Venue *venue, const json_t *partition, json_t *choices)
{
    const char *name = member_text(partition, "name"), *type;
    json_t *count;
    offer(choices, "partitions", name);
    json_object_foreach(member(member(venue->estimator->hardware, name), "gpus"), type, count) {
        g_autofree char *lower = g_ascii_strdown(type, -1);
        offer(choices, "gpu_types", strcmp(type, "untyped") == 0 ? NULL : lower);
    }
}

static void offer_association(const Setup *setup, const json_t *association, json_t *choices)
{
    offer(choices, "accounts", member_text(association, "account"));
    const json_t *granted = terms_inherited(&(Terms){setup, .association = association}, "qos");
    for (size_t i = 0; i < json_array_size(granted); i++)
        offer(choices, "qos", json_string_value(json_array_get(granted, i)));
}

json_t *planner_choices(Planner *planner, GError **error)
{
    g_autoptr(json_t) choices = json_pack("{s[] s[] s[] s[]}", "partitions", "gpu_types", "accounts", "qos");
    for (guint i = 0; i < planner->estimators->len; i++) {
        Venue venue;
        if (!venue_at(planner, i, &venue, error))
            return NULL;
        size_t index;
        const json_t *item;
        json_array_foreach(partitions_of(&venue), index, item)
            if (partition_is_shown(planner->context->scope, item))
                offer_partition(&venue, item, choices);
        json_array_foreach(venue.setup ? member(venue.setup->users, venue.login) : NULL, index, item)
            offer_association(venue.setup, item, choices);
    }
    return g_steal_pointer(&choices);
}

void planner_describe_sources(const Planner *planner, Table *table)
{
    wording_describe_sources(planner->estimators, planner->context->settings->timezone, table);
    table_set(table, "gpu_labels", prose_gpu_labels(planner->context->settings, NULL));
}
