/* The rules that jobs run under: the partitions' limits, and the policy of priority. */
#include "core/cluster/limits.h"
#include "core/queues/context.h"
#include "core/queues/partition_row.h"
#include "core/report/section.h"
#include "core/usage/usage.h"

static void add_partitions(Draft *draft, Setup *setup, json_t *rows)
{
    g_autoptr(json_t) figures = partition_figures(setup, draft_error(draft));
    const json_t *partition;
    list_foreach(setup->partitions, partition) {
        Terms terms;
        if (member_is_true(partition, "hidden") ||
            !terms_of_user(setup, partition, NULL, &terms, draft_error(draft)))
            continue;
        g_autoptr(json_t) limits = limits_of(&terms);
        json_t *row = partition_row(&terms, limits, figures);
        json_object_set_new(row, "partition", member_ref(partition, "name"));
        if (json_array_size(member(row, "gpu_types")) == 0)
            json_object_del(row, "gpu_types");
        json_array_append_new(rows, row);
    }
}

static void say_priority(Draft *draft, const Setup *setup)
{
    g_autoptr(Query) query = queues_query("priority_policy", setup, NULL);
    json_t *policy = draft_keep(draft, query_object(query, setup->db, draft_error(draft)));
    if (!json_is_object(policy))
        return;
    json_object_set_new(policy, "factors",
                        draft_leaders(draft, member(policy, "weights"), "factor", "share", G_MAXSIZE));
    draft_say_of(draft, member_is(policy, "kind", "fifo") ? "processing.fifo" : "processing.multifactor",
                 policy);
    if (member_is_true(policy, "backfill"))
        draft_say(draft, "processing.backfill");
}

/* Those of the clusters that had jobs in the period. */
static GPtrArray *load_setups(Draft *draft)
{
    GPtrArray *setups =
        setups_load(draft->selection.db, draft->selection.filter.names[KEY_CLUSTER], draft_error(draft));
    g_autoptr(json_t) used =
        setups ? usage_list(&draft->selection, KEY_CLUSTER, MAIN_FIGURES, draft_error(draft)) : NULL;
    g_autoptr(json_t) by_name = json_index(used, "cluster");
    for (guint i = setups ? setups->len : 0; i-- > 0;)
        if (!member(by_name, ((Setup *)setups->pdata[i])->name))
            g_ptr_array_remove_index(setups, i);
    return setups;
}

static void write_section(Draft *draft)
{
    if (!draft_has_jobs(draft)) {
        draft_gap(draft, draft->is_of_site ? "gap.processing" : "gap.own_processing", NULL);
        return;
    }
    draft_say(draft, "processing.opening");
    g_autoptr(GPtrArray) setups = draft->is_of_site ? load_setups(draft) : NULL;
    json_t *rows = json_array();
    for (guint i = 0; setups && i < setups->len; i++)
        add_partitions(draft, setups->pdata[i], rows);
    bool has_several = setups && setups->len > 1;
    g_autofree char *columns = g_strconcat(
        has_several ? "cluster " : "",
        "partition time_limit_s max_cpus default_mem_per_cpu_mib max_mem_per_cpu_mib gpu_types", NULL);
    if (exhibit_add(draft, "partition_limits", columns, draft_load(draft, rows)))
        draft_say(draft, "processing.limits");
    for (guint i = 0; setups && i < setups->len; i++)
        say_priority(draft, setups->pdata[i]);
    exhibit_show_table(draft, "partition_limits", 0);
}

const Section PROCESSING_SECTION = {"processing", .values = "", "partition_limits", write_section};
