#include "core/import/tres.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/text.h"
#include "core/parse/quantity.h"

#define TYPED_GPU "gres/gpu:"
#define TYPED_SHARD "gres/shard:"

void tres_init(Tres *tres)
{
    tres->listed = tres->cut = tres->memory_rounded = false;
    tres->cpus = tres->nodes = tres->memory_mib = tres->billing = tres->gpus = tres->shards = UNKNOWN;
    tres->typed_shards = tres->type_count = 0;
}

static bool is(const char *name, size_t length, const char *word)
{
    return length == strlen(word) && g_ascii_strncasecmp(name, word, length) == 0;
}

static bool begins(const char *name, size_t length, const char *prefix)
{
    return length > strlen(prefix) && g_ascii_strncasecmp(name, prefix, strlen(prefix)) == 0;
}

static gint64 *counter(Tres *tres, const char *name, size_t length)
{
    static const struct {
        const char *name;
        size_t offset;
    } counters[] = {
        {"cpu", offsetof(Tres, cpus)},      {"mem", offsetof(Tres, memory_mib)},
        {"node", offsetof(Tres, nodes)},    {"billing", offsetof(Tres, billing)},
        {"gres/gpu", offsetof(Tres, gpus)}, {"gres/shard", offsetof(Tres, shards)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
        if (is(name, length, counters[i].name))
            return G_STRUCT_MEMBER_P(tres, counters[i].offset);
    return NULL;
}

static void add_type(Tres *tres, const char *name, size_t length, gint64 count)
{
    if (count > 0 && tres->type_count < MAX_GPU_TYPES && !memchr(name, '=', length) &&
        !memchr(name, ',', length))
        tres->types[tres->type_count++] = (GpuCount){name, (int)length, MIN(count, G_MAXUINT32)};
}

void tres_add(Tres *tres, const char *name, size_t length, gint64 count)
{
    gint64 *known = counter(tres, name, length);
    tres->listed = true;
    if (known)
        *known = count;
    else if (begins(name, length, TYPED_GPU))
        add_type(tres, name + strlen(TYPED_GPU), length - strlen(TYPED_GPU), count);
    else if (begins(name, length, TYPED_SHARD))
        tres->typed_shards += CLAMP(count, 0, G_MAXUINT32);
}

bool tres_parse(Tres *tres, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "=,");
        if (text[length] != '=')
            return tres->cut;
        const char *value = text + length + 1, *end = value + strcspn(value, ",");
        if (tres->cut && !*end)
            return true;
        const gint64 *known = counter(tres, text, length);
        bool is_memory = known == &tres->memory_mib;
        double amount;
        /* Slurm puts billing first. With commas between columns too, that tells two lists apart. */
        if (quantity_read(value, is_memory ? MIB : 1, &amount) != end || (known && *known != UNKNOWN) ||
            (known == &tres->billing && tres->nodes != UNKNOWN && *end))
            return false;
        tres->memory_rounded |= is_memory && memchr(value, '.', (size_t)(end - value));
        tres_add(tres, text, length, quantity_round(amount, is_memory ? MIB : 1));
        text = *end ? end + 1 : end;
    }
    return true;
}

void tres_parse_gres(Tres *tres, const char *text)
{
    for (const char *end; *text; text = *end ? end + 1 : end) {
        end = text + strcspn(text, ",");
        if (!g_str_has_prefix(text, "gpu:"))
            continue;
        const char *type = text + strlen("gpu:"), *last = g_strrstr_len(text, end - text, ":"),
                   *at = last + 1;
        gint64 count;
        if (!text_read_digits(&at, &count) || count > G_MAXINT32)
            continue;
        if (last > type)
            add_type(tres, type, (size_t)(last - type), count);
        tres_add(tres, "gres/gpu", strlen("gres/gpu"), MAX(tres->gpus, 0) + count);
    }
}

static int compare_types(const void *left, const void *right)
{
    const GpuCount *a = left, *b = right;
    int order = memcmp(a->name, b->name, (size_t)MIN(a->length, b->length));
    return order ? order : a->length - b->length;
}

static const char *name_types(const Tres *tres, gint64 untyped, GStringChunk *strings)
{
    if (tres->type_count == 0)
        return untyped ? GPU_TYPE_UNTYPED : GPU_TYPE_NONE;
    if (tres->type_count == 1 && !untyped)
        return text_clean(g_string_chunk_insert_len(strings, tres->types[0].name, tres->types[0].length),
                          strings);
    Tres sorted = *tres;
    qsort(sorted.types, (size_t)sorted.type_count, sizeof *sorted.types, compare_types);
    g_autoptr(GString) mix = g_string_new(NULL);
    for (const GpuCount *type = sorted.types; type < sorted.types + sorted.type_count; type++)
        g_string_append_printf(mix, "%s%.*s=%" G_GINT64_FORMAT, mix->len ? "," : "", type->length, type->name,
                               type->count);
    if (untyped)
        g_string_append_printf(mix, "," GPU_TYPE_UNTYPED "=%" G_GINT64_FORMAT, untyped);
    return text_clean(g_string_chunk_insert(strings, mix->str), strings);
}

/* False, with nothing set, if the list does not tell. */
static bool count_gpus(const Tres *tres, gint64 *gpus, const char **type, GStringChunk *strings)
{
    if (!tres->listed || (tres->cut && tres->gpus == UNKNOWN && tres->type_count == 0))
        return false;
    /* gres/gpu repeats the typed counts. */
    gint64 typed = 0;
    for (int i = 0; i < tres->type_count; i++)
        typed += tres->types[i].count;
    *gpus = MAX(tres->gpus, typed);
    *type = name_types(tres, *gpus - typed, strings);
    return true;
}

static void apply_request(const Tres *asked, Run *run, GStringChunk *strings)
{
    if (run->asked_cpus == UNKNOWN)
        run->asked_cpus = asked->cpus;
    if (run->asked_nodes <= 0)
        run->asked_nodes = asked->nodes > 0 ? asked->nodes : UNKNOWN;
    if (asked->memory_mib > 0)
        run->asked_memory_mib = asked->memory_mib;
    if (asked->memory_rounded)
        run_doubt(run, FACT_ASKED_MEMORY);
    count_gpus(asked, &run->asked_gpus, &run->asked_gpu_type, strings);
    if (asked->cut)
        run_doubt(run, FACT_ASKED_GPUS);
}

static void fill(Run *run, gint64 *field, Fact fact, gint64 allocated, gint64 asked)
{
    if (*field > 0)
        return;
    if (allocated != UNKNOWN) {
        *field = allocated;
    } else if (asked != UNKNOWN) {
        *field = asked;
        run_doubt(run, fact);
    }
}

void tres_apply(const Tres *allocated, const Tres *asked, Run *run, GStringChunk *strings)
{
    apply_request(asked, run, strings);
    fill(run, &run->cpus, FACT_CPUS, allocated->cpus, run->asked_cpus);
    fill(run, &run->nodes, FACT_NODES, allocated->nodes, run->asked_nodes);
    fill(run, &run->memory_mib, FACT_MEMORY, allocated->memory_mib, asked->memory_mib);
    fill(run, &run->billing, FACT_BILLING, allocated->billing, allocated->listed ? UNKNOWN : asked->billing);
    const Tres *best = allocated->listed ? allocated : asked;
    if (count_gpus(best, &run->gpus, &run->gpu_type, strings))
        run->shards = MAX(best->shards, best->typed_shards);
    if (!allocated->listed || allocated->cut)
        run_doubt(run, FACT_GPUS);
    if (allocated->memory_rounded)
        run_doubt(run, FACT_MEMORY);
}

bool tres_next_in_mix(const char **mix, GpuCount *item)
{
    const char *equals = strchr(*mix, '=');
    if (!equals)
        return false;
    *item = (GpuCount){*mix, (int)(equals - *mix), 0};
    *mix = equals + 1;
    text_read_digits(mix, &item->count);
    text_skip(mix, ',');
    return true;
}
