#include "core/advice/family.h"

#include <string.h>

#include "core/base/order.h"

/* Of advice_runs.sql. */
// clang-format off
enum {
    NUMBER, TASK, SUBMIT, CLUSTER, USER, NAME, PARTITION, STATE, GPU_TYPE, END, ELAPSED, LIMIT, WAIT, CPUS, ASKED_CPUS,
    NODES, ASKED_NODES, GPUS, TASKS, MEMORY, ASKED_MEMORY, MAX_RSS, TOTAL_RSS, CPU_USED, FROM_PBS
};
// clang-format on

/* Enough to show the spread of a program's needs, and few enough that a change of habit soon shows. */
enum { LATE_SUBMISSIONS = 30 };

/* What makes a family. Its texts are interned, so they compare as pointers. */
typedef struct {
    const char *cluster, *user, *pattern, *gpu_type;
    gint64 cpus, nodes, gpus;
} FamilyKey;

static guint hash_key(const void *data)
{
    const FamilyKey *key = data;
    return ((g_direct_hash(key->user) * 31 + g_direct_hash(key->pattern)) * 31 + (guint)key->cpus) * 31 +
           (guint)key->gpus;
}

static gboolean same_key(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(FamilyKey)) == 0;
}

typedef struct {
    Families *families;
    GHashTable *by_key;
    GString *pattern;
    GHashTable *purposes; /* by partition */
} Reading;

static const char *label_in(const Reading *reading, const Rows *rows, int row, int column)
{
    return labels_name(reading->families->labels, rows_int(rows, row, column, 0));
}

static Purpose purpose_of(const Reading *reading, const char *partition)
{
    void *purpose;
    if (!g_hash_table_lookup_extended(reading->purposes, partition, NULL, &purpose)) {
        purpose = GINT_TO_POINTER(partition_purpose(partition));
        g_hash_table_insert(reading->purposes, (char *)partition, purpose);
    }
    return GPOINTER_TO_INT(purpose);
}

static Sample sample_in(const Reading *reading, const Rows *rows, int row)
{
    gint64 at[FROM_PBS + 1];
    for (int column = NUMBER; column <= FROM_PBS; column = column == SUBMIT ? END : column + 1) {
        bool is_request = column == ASKED_CPUS || column == ASKED_NODES || column == ASKED_MEMORY;
        at[column] = rows_int(rows, row, column, is_request ? at[column - 1] : column == GPUS ? -1 : 0);
    }
    const char *partition = label_in(reading, rows, row, PARTITION);
    // clang-format off
    return (Sample){
        g_string_chunk_insert_const(reading->families->names, rows_text(rows, row, NAME)), partition,
        label_in(reading, rows, row, GPU_TYPE), state_outcome(label_in(reading, rows, row, STATE)),
        purpose_of(reading, partition),
        at[NUMBER], at[TASK], at[SUBMIT], at[END], at[ELAPSED], at[LIMIT],
        at[WAIT], at[CPUS], at[ASKED_CPUS], at[NODES], at[ASKED_NODES], at[GPUS], at[TASKS], at[MEMORY],
        at[ASKED_MEMORY], at[MAX_RSS], at[TOTAL_RSS], at[CPU_USED], at[FROM_PBS]};
    // clang-format on
}

static void append_pattern(GString *out, const char *name)
{
    for (const char *at = name; *at; at++)
        if (!g_ascii_isdigit(*at))
            g_string_append_c(out, *at);
        else if (!g_ascii_isdigit(at[1]))
            g_string_append_c(out, '*');
}

static void family_free(void *family)
{
    g_array_unref(((Family *)family)->samples);
    g_free(family);
}

static void add_row(void *data, const Rows *rows, int row)
{
    Reading *reading = data;
    Families *families = reading->families;
    Sample sample = sample_in(reading, rows, row);
    append_pattern(g_string_truncate(reading->pattern, 0), sample.name);
    const FamilyKey key = {label_in(reading, rows, row, CLUSTER),
                           label_in(reading, rows, row, USER),
                           g_string_chunk_insert_const(families->names, reading->pattern->str),
                           sample.gpu_type,
                           sample.asked_cpus,
                           sample.asked_nodes,
                           sample.gpus};
    Family *family = g_hash_table_lookup(reading->by_key, &key);
    if (!family) {
        family = g_new(Family, 1);
        *family = (Family){key.cluster, key.user, sample.name, key.pattern,
                           .samples = g_array_new(FALSE, FALSE, sizeof(Sample))};
        g_ptr_array_add(families->list, family);
        FamilyKey *kept = g_new(FamilyKey, 1);
        *kept = key;
        g_hash_table_insert(reading->by_key, kept, family);
    }
    if (family->name != sample.name)
        family->name = key.pattern;
    g_array_append_val(family->samples, sample);
    families->runs++;
}

static int latest_first(const void *left, const void *right)
{
    const Sample *a = left, *b = right;
    if (a->submit != b->submit)
        return COMPARE(b->submit, a->submit);
    return a->number != b->number ? COMPARE(b->number, a->number) : COMPARE(b->task, a->task);
}

/* The rows come by submit, and mostly in the rest of this order too. */
static void sort(GPtrArray *families)
{
    for (guint i = 0; i < families->len; i++) {
        const Family *family = families->pdata[i];
        Runs runs = family_runs(family);
        guint sorted = 1;
        while (sorted < runs.count && latest_first(&runs.runs[sorted - 1], &runs.runs[sorted]) <= 0)
            sorted++;
        if (sorted < runs.count)
            g_array_sort(family->samples, latest_first);
    }
}

typedef struct {
    FamilyKey key;       /* with no size */
    gint64 last_founded; /* the latest of its families' first submissions */
    int in_use;
} Name;

static Name *name_of(GHashTable *names, const Family *family)
{
    const FamilyKey key = {.cluster = family->cluster, .user = family->user, .pattern = family->pattern};
    Name *name = g_hash_table_lookup(names, &key);
    if (!name) {
        name = g_new(Name, 1);
        *name = (Name){.key = key};
        g_hash_table_add(names, name);
    }
    return name;
}

/* Following advice on CPUs, nodes or GPUs starts a new family, and the old one must then fall silent. */
static void relate(GPtrArray *families)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(hash_key, same_key, g_free, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < families->len; i++) {
        Runs runs = family_runs(families->pdata[i]);
        Name *name = name_of(by_key, families->pdata[i]);
        name->last_founded = MAX(name->last_founded, runs.runs[runs.count - 1].submit);
        g_ptr_array_add(names, name);
    }
    for (guint i = 0; i < families->len; i++) {
        Family *family = families->pdata[i];
        Name *name = names->pdata[i];
        family->is_left = family_runs(family).runs->submit < name->last_founded;
        name->in_use += !family->is_left;
    }
    for (guint i = 0; i < families->len; i++)
        ((Family *)families->pdata[i])->has_sibling = ((Name *)names->pdata[i])->in_use > 1;
}

bool families_load(Families *families, const Selection *selection, GError **error)
{
    *families = (Families){g_ptr_array_new_with_free_func(family_free), .names = g_string_chunk_new(1024)};
    g_autoptr(Query) query = query_new("advice_runs");
    query_int(query, "most", FAMILIES_MOST_RUNS);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(hash_key, same_key, g_free, NULL);
    g_autoptr(GString) pattern = g_string_new(NULL);
    g_autoptr(GHashTable) purposes = g_hash_table_new(NULL, NULL);
    if (!selection_of_runs(selection, query, error) ||
        !(families->labels = labels_load(selection->db, error)) ||
        !query_scan(query, selection->db, add_row, &(Reading){families, by_key, pattern, purposes}, error))
        return false;
    sort(families->list);
    relate(families->list);
    families->is_cut = families->runs >= FAMILIES_MOST_RUNS;
    return true;
}

void families_clear(Families *families)
{
    g_clear_pointer(&families->list, g_ptr_array_unref);
    g_clear_pointer(&families->labels, labels_free);
    g_clear_pointer(&families->names, g_string_chunk_free);
}

Runs runs_of_late(Runs runs)
{
    guint count = 0;
    for (int submissions = 0; count < runs.count; count++)
        if ((count == 0 || runs.runs[count].number != runs.runs[count - 1].number) &&
            ++submissions > LATE_SUBMISSIONS)
            break;
    return (Runs){runs.runs, count};
}

bool sample_is_shell(const Sample *run)
{
    static const char *const NAMES[] = {"interactive", "bash", "sh", "zsh", "tcsh", NULL};
    return g_strv_contains(NAMES, run->name);
}

bool sample_is_interactive(const Sample *run)
{
    return sample_is_shell(run) || strstr(run->name, "sys/dashboard") ||
           g_str_has_prefix(run->name, "ood-") || run->purpose == PURPOSE_INTERACTIVE;
}

bool family_expects(const Family *family, const json_t *job)
{
    const Sample *latest = family_runs(family).runs;
    g_autoptr(GString) other = g_string_new(NULL);
    append_pattern(other, member(job, "name") ? member_text(job, "name") : "");
    return strcmp(family->pattern, other->str) == 0 &&
           member_is(job, "partition", latest->partition ? latest->partition : "") &&
           member_int(job, "requested_cpus", member_int(job, "cpus", 0)) == latest->asked_cpus &&
           member_int(job, "gpus", -1) == latest->gpus &&
           member_int(job, "time_limit_s", 0) == latest->limit_s &&
           member_int(job, "requested_memory_mib", member_int(job, "memory_mib", 0)) ==
               latest->asked_memory_mib;
}

double sample_cost(const Sample *run)
{
    return (double)(run->cpus + CPUS_FOR_A_GPU * MAX(run->gpus, 0)) * (double)run->elapsed_s / HOUR_S;
}
