/* Reads a selection's runs, and sorts them into families. */
#include "core/advice/family.h"

#include <string.h>

#include "core/base/order.h"

/* The values of advice_runs.sql. From FIRST_PAIRED on, they come two to a column. */
// clang-format off
enum {
    NAME, NUMBER, SUBMIT, END, MEMORY, ASKED_MEMORY, MAX_RSS, TOTAL_RSS, CPU_USED, TASKS, FROM_PBS, ASKED_CPUS, ASKED_NODES,
    CLUSTER, USER, PARTITION, STATE, GPU_TYPE, TASK, ELAPSED, LIMIT, CPUS, WAIT, NODES, GPUS,
    VALUES, FIRST_PAIRED = CLUSTER
};
// clang-format on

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

/* The families that differ only in size. */
typedef struct {
    FamilyKey key;       /* with no size */
    gint64 last_founded; /* the latest of their first submissions */
    int in_use;
} Kin;

/* The list of Families holds these. */
typedef struct {
    Family family;
    FamilyKey key;
    Kin *kin; /* while the runs are read */
    gint64 first_submit, last_submit;
    guint last, latest; /* places among all samples */
} Entry;

typedef struct {
    const char *name, *pattern;
} JobName;

typedef struct {
    Families *families;
    GHashTable *by_key;   /* of Entry */
    GHashTable *kins;     /* a set */
    GHashTable *names;    /* of JobName, by name */
    GHashTable *purposes; /* by partition */
} Reading;

static void read_values(const Rows *rows, int row, gint64 *at)
{
    for (int value = FIRST_PAIRED, column = value; value < VALUES; value += 2, column++) {
        gint64 pair = rows_int(rows, row, column, 0);
        at[value + 1] = (gint32)pair;
        at[value] = (pair - at[value + 1]) / (G_GINT64_CONSTANT(1) << 32);
    }
    at[NODES]++;
    for (int value = NUMBER; value < FIRST_PAIRED; value++) {
        gint64 given = value == ASKED_CPUS     ? at[CPUS]
                       : value == ASKED_NODES  ? at[NODES]
                       : value == ASKED_MEMORY ? at[MEMORY]
                                               : 0;
        at[value] = rows_int(rows, row, value, given);
    }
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

static Sample sample_of(const Reading *reading, const char *name, const gint64 *at)
{
    Labels *labels = reading->families->labels;
    const char *partition = labels_name(labels, at[PARTITION]);
    // clang-format off
    return (Sample){
        name, partition,
        labels_name(labels, at[GPU_TYPE]), state_outcome(labels_name(labels, at[STATE])),
        purpose_of(reading, partition),
        at[NUMBER], at[TASK], at[SUBMIT], at[END], at[ELAPSED], at[LIMIT],
        at[WAIT], at[CPUS], at[ASKED_CPUS], at[NODES], at[ASKED_NODES], at[GPUS], at[TASKS], at[MEMORY],
        at[ASKED_MEMORY], at[MAX_RSS], at[TOTAL_RSS], at[CPU_USED], at[FROM_PBS], .next = 0};
    // clang-format on
}

static const JobName *job_name_of(Reading *reading, const char *text)
{
    JobName *name = g_hash_table_lookup(reading->names, text);
    if (!name) {
        g_autoptr(GString) pattern = g_string_new(NULL);
        family_append_pattern(pattern, text);
        name = g_new(JobName, 1);
        *name = (JobName){g_string_chunk_insert_const(reading->families->names, text),
                          g_string_chunk_insert_const(reading->families->names, pattern->str)};
        g_hash_table_insert(reading->names, (char *)name->name, name);
    }
    return name;
}

static Kin *kin_of(Reading *reading, const FamilyKey *family)
{
    const FamilyKey key = {.cluster = family->cluster, .user = family->user, .pattern = family->pattern};
    Kin *kin = g_hash_table_lookup(reading->kins, &key);
    if (!kin) {
        kin = g_new(Kin, 1);
        *kin = (Kin){.key = key};
        g_hash_table_add(reading->kins, kin);
    }
    return kin;
}

static void add_row(void *data, const Rows *rows, int row)
{
    Reading *reading = data;
    Families *families = reading->families;
    gint64 at[VALUES];
    read_values(rows, row, at);
    const JobName *name = job_name_of(reading, rows_text(rows, row, NAME));
    Sample sample = sample_of(reading, name->name, at);
    const FamilyKey key = {labels_name(families->labels, at[CLUSTER]),
                           labels_name(families->labels, at[USER]),
                           name->pattern,
                           sample.gpu_type,
                           sample.asked_cpus,
                           sample.asked_nodes,
                           sample.gpus};
    guint place = families->samples->len;
    Entry *entry = g_hash_table_lookup(reading->by_key, &key);
    if (!entry) {
        entry = g_new(Entry, 1);
        *entry = (Entry){{key.cluster, key.user, .name = sample.name, .pattern = key.pattern, .first = place},
                         .key = key,
                         .kin = kin_of(reading, &key),
                         .last_submit = sample.submit,
                         .latest = place};
        g_ptr_array_add(families->list, entry);
        g_hash_table_insert(reading->by_key, &entry->key, entry);
    } else {
        g_array_index(families->samples, Sample, entry->last).next = place;
        if (sample.submit == entry->last_submit &&
            sample_compare(&sample, &g_array_index(families->samples, Sample, entry->latest)) < 0)
            entry->latest = place;
    }
    entry->last = place;
    sample.family = &entry->family;
    if (entry->family.name != sample.name)
        entry->family.name = key.pattern;
    entry->first_submit = sample.submit;
    entry->family.count++;
    g_array_append_val(families->samples, sample);
}

/* PostgreSQL leaves the runs of one second in any order. */
static int latest_family_first(const void *left, const void *right)
{
    const Entry *a = *(Entry *const *)left, *b = *(Entry *const *)right;
    return a->last_submit != b->last_submit ? COMPARE(b->last_submit, a->last_submit)
                                            : sample_compare(a->family.latest, b->family.latest);
}

/* Following advice on CPUs, nodes or GPUs starts a new family, and the old one must then fall silent. */
static void relate(const GPtrArray *entries)
{
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];
        entry->kin->last_founded = MAX(entry->kin->last_founded, entry->first_submit);
    }
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        entry->family.is_left = entry->last_submit < entry->kin->last_founded;
        entry->kin->in_use += !entry->family.is_left;
    }
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        entry->family.has_sibling = entry->kin->in_use > 1;
    }
}

bool families_load(Families *families, const Selection *selection, Reach reach, GError **error)
{
    *families = (Families){g_ptr_array_new_with_free_func(g_free), g_array_new(FALSE, FALSE, sizeof(Sample)),
                           .names = g_string_chunk_new(1024)};
    g_autoptr(Query) query = query_new("advice_runs");
    query_add(query, "end_time", reach == FOR_REPLAY ? "end_time" : "NULL::timestamptz");
    query_int(query, "most", FAMILIES_MOST_RUNS);
    g_autoptr(GHashTable) by_key = g_hash_table_new(hash_key, same_key);
    g_autoptr(GHashTable) kins = g_hash_table_new_full(hash_key, same_key, g_free, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) purposes = g_hash_table_new(NULL, NULL);
    if (!selection_of_runs(selection, query, error) ||
        !(families->labels = labels_load(selection->db, error)) ||
        !query_scan(query, selection->db, add_row, &(Reading){families, by_key, kins, names, purposes},
                    error))
        return false;
    for (guint i = 0; i < families->list->len; i++) {
        Entry *entry = families->list->pdata[i];
        entry->family.latest = &g_array_index(families->samples, Sample, entry->latest);
    }
    g_ptr_array_sort(families->list, latest_family_first);
    families->runs = (int)families->samples->len;
    relate(families->list);
    families->is_cut = families->runs == FAMILIES_MOST_RUNS;
    return true;
}

void families_clear(Families *families)
{
    g_clear_pointer(&families->list, g_ptr_array_unref);
    g_clear_pointer(&families->samples, g_array_unref);
    g_clear_pointer(&families->labels, labels_free);
    g_clear_pointer(&families->names, g_string_chunk_free);
}
