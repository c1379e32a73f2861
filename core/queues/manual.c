#include "core/queues/manual.h"

#include "core/base/markdown.h"
#include "core/base/words.h"
#include "core/import/tres.h"

static const char *const HEADINGS[] = {"queues.column.name",     "queues.column.time_limit",
                                       "queues.column.max_cpus", "queues.column.default_mem",
                                       "queues.column.max_mem",  "queues.column.gpus"};

static void append_cell(GString *out, const char *text)
{
    markdown_append_text(g_string_append(out, "| "), text);
    g_string_append_c(out, ' ');
}

/* A limit is never rounded. */
static char *size_text(gint64 mib)
{
    return mib % 1024 ? g_strdup_printf("%" G_GINT64_FORMAT " MiB", mib)
                      : g_strdup_printf("%" G_GINT64_FORMAT " GiB", mib / 1024);
}

static void append_memory(GString *out, Words *words, const json_t *per_cpu, const json_t *per_node)
{
    g_autofree char *size = size_text(json_integer_value(per_cpu ? per_cpu : per_node));
    append_cell(out, per_cpu    ? size
                     : per_node ? words_fill(words, "queues.per_node", "size", size)
                                : words_get(words, "queues.no_limit"));
}

static void append_gpus(GString *out, const Words *words, const json_t *types, const json_t *labels)
{
    g_autoptr(GString) names = g_string_new(NULL);
    size_t index;
    const json_t *item;
    json_array_foreach(types, index, item) {
        const char *type = json_string_value(item), *label = member_text(labels, type);
        if (!label)
            label = g_strcmp0(type, GPU_TYPE_UNTYPED) == 0 ? words_get(words, "queues.untyped_gpu") : type;
        g_string_append_printf(names, "%s%s", index ? ", " : "", label);
    }
    append_cell(out, names->len ? names->str : words_get(words, "queues.no_gpu"));
}

static void append_row(GString *out, Words *words, const json_t *row, const json_t *labels)
{
    const char *no_limit = words_get(words, "queues.no_limit");
    g_autofree char *cpus = g_strdup_printf("%" G_GINT64_FORMAT, member_int(row, "max_cpus", 0));
    append_cell(out, member_text(row, "name"));
    append_cell(out, member(row, "time_limit_s") ? words_duration(words, member_int(row, "time_limit_s", 0))
                                                 : no_limit);
    append_cell(out, member(row, "max_cpus") ? cpus : no_limit);
    append_memory(out, words, member(row, "default_mem_per_cpu_mib"),
                  member(row, "default_mem_per_node_mib"));
    append_memory(out, words, member(row, "max_mem_per_cpu_mib"), member(row, "max_mem_per_node_mib"));
    append_gpus(out, words, member(row, "gpu_types"), labels);
    g_string_append(out, "|\n");
}

static const char *cluster_at(const json_t *rows, size_t index)
{
    return member_text(json_array_get(rows, index), "cluster");
}

GString *manual_write(const json_t *rows, const json_t *gpu_labels, const char *language)
{
    g_autoptr(Words) words = words_new(language);
    GString *out = g_string_new(NULL);
    bool several = g_strcmp0(cluster_at(rows, 0), cluster_at(rows, json_array_size(rows) - 1)) != 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        bool opens = i == 0 || g_strcmp0(cluster_at(rows, i), cluster_at(rows, i - 1)) != 0;
        if (opens && several) {
            markdown_append_text(g_string_append(out, i ? "\n## " : "## "), cluster_at(rows, i));
            g_string_append(out, "\n\n");
        }
        for (size_t column = 0; opens && column < G_N_ELEMENTS(HEADINGS); column++)
            append_cell(out, words_get(words, HEADINGS[column]));
        g_string_append(out, opens ? "|\n|---|---|---|---|---|---|\n" : "");
        append_row(out, words, json_array_get(rows, i), gpu_labels);
    }
    return out;
}
