/* The nodes that a job may use: those of its partition, less what each of its options rules out. */
#include <string.h>

#include "core/check/features.h"
#include "core/check/gres.h"
#include "core/check/hearing.h"
#include "core/check/values.h"
#include "core/cluster/hardware.h"
#include "core/import/resource_list.h"
#include "core/parse/host_list.h"

static void add_once(json_t *set, const char *name)
{
    if (name)
        json_object_set_new(set, name, json_true());
}

static json_t *names_of(json_t *set)
{
    json_t *names = json_array(), *value;
    const char *name;
    json_object_foreach(set, name, value)
        json_array_append_new(names, json_string(name));
    return names;
}

/* Refuses `name` unless the set has it. */
static bool expect(const Hearing *hearing, const char *code, const char *option, const char *name,
                   json_t *known, json_t *findings)
{
    if (member(known, name))
        return true;
    g_autoptr(json_t) names = names_of(known);
    g_autofree char *list = finding_list(names);
    finding_add(findings, WEIGHT_REFUSAL, code, hearing_line(hearing, option),
                finding_texts("value", name, "names", list, NULL));
    return false;
}

static void hear_hosts(const Hearing *hearing, json_t *findings)
{
    g_autoptr(json_t) known = json_index(hearing->nodes, "name");
    g_autoptr(GStringChunk) chunk = g_string_chunk_new(256);
    const char *excluded = hearing_value(hearing, "exclude"), *listed = hearing_value(hearing, "nodelist");
    if ((excluded && strchr(excluded, '/')) || (listed && strchr(listed, '/')))
        hearing_doubt(hearing, "node_file");
    g_autoptr(GPtrArray) names = host_list_expand(excluded && !strchr(excluded, '/') ? excluded : NULL,
                                                  (guint)json_object_size(known) + 1, chunk);
    for (guint i = 0;
         i < names->len && (!*(char *)names->pdata[i] ||
                            expect(hearing, "unknown_node", "exclude", names->pdata[i], known, findings));)
        i++;
    if (excluded && *excluded && !names->len && !value_matches("[^][]*(\\[[^][]*\\][^][]*)*", excluded))
        expect(hearing, "unknown_node", "exclude", excluded, known, findings);
    size_t index;
    const json_t *host;
    json_array_foreach(hearing->job->hosts, index, host) {
        if (!expect(hearing, "unknown_node", "nodelist", json_string_value(host), known, findings))
            return;
        if (host_list_has(excluded, json_string_value(host))) {
            finding_add(findings, WEIGHT_REFUSAL, "node_listed_and_excluded",
                        hearing_line(hearing, "exclude"),
                        finding_texts("value", json_string_value(host), NULL));
            return;
        }
    }
}

static void hear_features(const Hearing *hearing, const char *option, json_t *findings)
{
    const char *text = hearing_value(hearing, option);
    g_autoptr(json_t) named = features_named(text ? text : "");
    g_autoptr(json_t) known = json_object();
    for (size_t i = 0; text && i < json_array_size(hearing->nodes); i++) {
        const json_t *features = member(json_array_get(hearing->nodes, i), "features");
        for (size_t k = 0; k < json_array_size(features); k++)
            add_once(known, json_string_value(json_array_get(features, k)));
    }
    if (!named)
        finding_add(findings, WEIGHT_REFUSAL, "bad_value", hearing_line(hearing, option),
                    finding_texts("variant", "other", "option", option, "value", text, "examples",
                                  "intel, intel&ib, intel|amd", NULL));
    for (size_t i = 0; i < json_array_size(named); i++)
        expect(hearing, "unknown_feature", option, json_string_value(json_array_get(named, i)), known,
               findings);
}

static void hear_gres(const Hearing *hearing, json_t *findings)
{
    static const char *const OF_CONS_TRES[] = {"gpus", "gpus-per-socket", "gpus-per-task", "cpus-per-gpu",
                                               "mem-per-gpu"};
    const json_t *config = hearing->setup->config, *types = member(config, "gres_types");
    g_autoptr(json_t) known = json_object();
    for (size_t i = 0; i < json_array_size(types); i++)
        add_once(known, json_string_value(json_array_get(types, i)));
    size_t index;
    const json_t *item;
    json_array_foreach(hearing->job->gres, index, item)
        if (types)
            expect(hearing, "unknown_gres", member_text(item, "option"), member_text(item, "name"), known,
                   findings);
    bool is_older =
        member_is(config, "select_type", "linear") || member_is(config, "select_type", "cons_res");
    for (size_t i = 0; is_older && i < G_N_ELEMENTS(OF_CONS_TRES); i++)
        if (hearing_value(hearing, OF_CONS_TRES[i]))
            finding_add(findings, WEIGHT_REFUSAL, "gpu_option_unsupported",
                        hearing_line(hearing, OF_CONS_TRES[i]),
                        finding_texts("option", OF_CONS_TRES[i], NULL));
}

void nodes_hear_names(const Hearing *hearing, json_t *findings)
{
    hear_gres(hearing, findings);
    if (!json_array_size(hearing->nodes))
        return;
    hear_hosts(hearing, findings);
    hear_features(hearing, "constraint", findings);
    hear_features(hearing, "prefer", findings);
    hear_features(hearing, "batch", findings);
}

static bool is_not_excluded(G_GNUC_UNUSED const Hearing *hearing, const char *list, const json_t *node)
{
    return !host_list_has(list, member_text(node, "name"));
}

static bool is_reserved(const Hearing *hearing, const char *name, const json_t *node)
{
    const char *list = member_text(member(hearing->reservations, name), "node_list");
    return !list || host_list_has(list, member_text(node, "name"));
}

static bool has_features(G_GNUC_UNUSED const Hearing *hearing, const char *constraint, const json_t *node)
{
    return features_allow(constraint, node);
}

static bool has_disk(G_GNUC_UNUSED const Hearing *hearing, const char *size, const json_t *node)
{
    gint64 mib;
    return !value_memory(size, &mib) || mib <= member_int(node, "disk_mib", mib);
}

static bool has_topology(const Hearing *hearing, G_GNUC_UNUSED const char *text, const json_t *node)
{
    const ScriptJob *job = hearing->job;
    gint64 sockets = member_int(node, "sockets", 0), threads = member_int(node, "threads_per_core", 0);
    return sockets <= 0 || threads <= 0 ||
           (job->sockets <= sockets && job->threads <= threads &&
            job->cores <= member_int(node, "cpus", 0) / sockets / threads);
}

/* Too many GPUs are left to the check of sizes, whose fix is more exact. */
static bool has_gres(const Hearing *hearing, G_GNUC_UNUSED const char *text, const json_t *node)
{
    g_autoptr(json_t) held = gres_of_node(member_text(node, "gres"));
    size_t index;
    const json_t *wanted;
    json_array_foreach(hearing->job->gres, index, wanted)
        if (gres_count(held, wanted) <
            (member_is(wanted, "name", "gpu") ? 1 : member_int(wanted, "count", 1)))
            return false;
    return true;
}

/* Even for a job that asks for none. */
static bool has_gpus(G_GNUC_UNUSED const Hearing *hearing, G_GNUC_UNUSED const char *text, const json_t *node)
{
    return hardware_gpus(node, NULL) > 0;
}

static const struct {
    const char *option;
    bool (*allows)(const Hearing *hearing, const char *value, const json_t *node);
} FILTERS[] = {
    {"gres", has_gres},
    {"gpus", has_gres},
    {"gpus-per-node", has_gres},
    {"gpus-per-task", has_gres},
    {"gpus-per-socket", has_gres},
    {"cpus-per-gpu", has_gpus},
    {"reservation", is_reserved},
    {"constraint", has_features},
    {"tmp", has_disk},
    {"sockets-per-node", has_topology},
    {"cores-per-socket", has_topology},
    {"threads-per-core", has_topology},
    {"extra-node-info", has_topology},
    {"exclude", is_not_excluded},
};

/* The directive with its one type in the letter case of the nodes, or NULL if that is not what is wrong. */
static char *respell_type(const Hearing *hearing, const char *option, const json_t *nodes)
{
    const char *value = hearing_value(hearing, option);
    const char *type = member_text(json_array_get(hearing->job->gres, 0), "type");
    for (size_t i = 0;
         value && type && json_array_size(hearing->job->gres) == 1 && i < json_array_size(nodes); i++) {
        const char *spelled = hardware_spell_gpu_type(json_array_get(nodes, i), type),
                   *at = g_strrstr(value, type);
        if (!at || strcmp(spelled, type) == 0)
            continue;
        g_autofree char *mended =
            g_strdup_printf("%.*s%s%s", (int)(at - value), value, spelled, at + strlen(type));
        return finding_directive(option, mended);
    }
    return NULL;
}

static void refuse_gres(const Sitting *sitting, const char *option, const json_t *nodes)
{
    g_autoptr(json_t) offered = json_object();
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        g_autoptr(json_t) held = gres_of_node(member_text(json_array_get(nodes, i), "gres"));
        for (size_t k = 0; k < json_array_size(held); k++) {
            const json_t *item = json_array_get(held, k);
            g_autofree char *name =
                g_strjoin(":", member_text(item, "name"), member_text(item, "type"), NULL);
            add_once(offered, name);
        }
    }
    g_autoptr(json_t) names = names_of(offered);
    g_autofree char *list = finding_list(names);
    g_autofree char *directive = respell_type(sitting->hearing, option, nodes);
    finding_add(sitting->findings, WEIGHT_UNFIT, json_array_size(names) ? "gres_not_there" : "no_gpus",
                hearing_line(sitting->hearing, option),
                finding_texts("partition", sitting->request.partition, "option", option, "value",
                              hearing_value(sitting->hearing, option), "names", list, "directive", directive,
                              NULL));
}

/* `required` is a set of names. */
static bool apply_filter(const Sitting *sitting, size_t filter, json_t *nodes, const json_t *required)
{
    const char *option = FILTERS[filter].option, *value = hearing_value(sitting->hearing, option);
    g_autoptr(json_t) kept = json_array();
    bool lost_required = false;
    size_t index;
    json_t *node;
    json_array_foreach(nodes, index, node) {
        if (FILTERS[filter].allows(sitting->hearing, value, node))
            json_array_append(kept, node);
        else
            lost_required |= member(required, member_text(node, "name")) != NULL;
    }
    if (!json_array_size(kept) && FILTERS[filter].allows == has_gres)
        refuse_gres(sitting, option, nodes);
    else if (!json_array_size(kept) || lost_required)
        finding_add(sitting->findings, WEIGHT_UNFIT, "no_such_nodes", hearing_line(sitting->hearing, option),
                    finding_texts("variant", lost_required ? "listed" : "any", "partition",
                                  sitting->request.partition, "option", option, "value", value, NULL));
    json_array_clear(nodes);
    json_array_extend(nodes, kept);
    return json_array_size(nodes) && !lost_required;
}

static json_t *hardware_of(const Sitting *sitting, const json_t *nodes, const json_t *listed)
{
    const Hearing *hearing = sitting->hearing;
    const JobRequest *request = &sitting->request;
    gint64 most = MAX(request->nodes, request->layout.most_nodes);
    bool chooses_among = most && (gint64)json_object_size(listed) > most;
    gint64 per_socket = script_job_count(hearing->job, "ntasks-per-socket");
    json_t *hardware = json_pack("{s:[], s:{}}", "kinds", "gpus"), *node, *count;
    size_t index;
    json_array_foreach(nodes, index, node) {
        bool is_listed = member(listed, member_text(node, "name"));
        if (chooses_among && !is_listed)
            continue;
        json_t *kind = json_copy(node);
        json_object_set_new(kind, "is_required", json_boolean(is_listed && !chooses_among));
        /* A reserved node takes no other jobs, and maintenance ends. */
        if (hearing_value(hearing, "reservation") || hearing->is_in_maintenance)
            json_object_set_new(kind, "in_service", json_integer(1));
        if (per_socket && member(node, "sockets"))
            json_object_set_new(kind, "most_tasks",
                                json_integer(per_socket * member_int(node, "sockets", 1)));
        const char *type;
        json_object_foreach(member(node, "gpus"), type, count)
            member_add_count(member(hardware, "gpus"), type, json_integer_value(count));
        json_array_append_new(member(hardware, "kinds"), kind);
    }
    return hardware;
}

bool nodes_choose(Sitting *sitting)
{
    const Hearing *hearing = sitting->hearing;
    g_autoptr(json_t) nodes = json_array();
    g_autoptr(json_t) listed = json_object();
    size_t index;
    json_t *item;
    json_array_foreach(hearing->nodes, index, item)
        if (member_lists(item, "partitions", sitting->request.partition))
            json_array_append(nodes, item);
    if (!json_array_size(nodes)) {
        hearing_doubt(hearing, "nodes");
        return true;
    }
    g_autoptr(json_t) by_name = json_index(nodes, "name");
    json_array_foreach(hearing->job->hosts, index, item) {
        add_once(listed, json_string_value(item));
        if (!member(by_name, json_string_value(item))) {
            finding_add(sitting->findings, MAX(hearing_partition_weight(hearing), WEIGHT_UNFIT),
                        "node_elsewhere", hearing_line(hearing, "nodelist"),
                        finding_texts("value", json_string_value(item), "partition",
                                      sitting->request.partition, "names",
                                      member_text(sitting->terms.partition, "node_list"), NULL));
            return false;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(FILTERS); i++)
        if (hearing_value(hearing, FILTERS[i].option) && !apply_filter(sitting, i, nodes, listed))
            return false;
    sitting->hardware = hardware_of(sitting, nodes, listed);
    return true;
}
