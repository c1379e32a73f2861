/* Similar jobs: one user's runs of one name, whatever its digits, on the same numbers of CPUs, nodes and
 * GPUs. */
#pragma once

#include "core/cluster/purpose.h"
#include "core/import/state.h"
#include "core/store/labels.h"
#include "core/usage/selection.h"

typedef struct Family Family;

/* A run that is over. An amount that is not known is 0, but for `gpus`, which is then -1. */
typedef struct {
    const char *name, *partition, *gpu_type;
    Outcome outcome;
    Purpose purpose;     /* of the partition */
    gint64 number, task; /* the tasks of an array share a number, and are one submission */
    gint64 submit, end, elapsed_s, limit_s, wait_s;
    gint64 cpus, asked_cpus, nodes, asked_nodes, gpus, tasks;
    gint64 memory_mib, asked_memory_mib, max_rss_kib, total_rss_kib, cpu_used_ms;
    bool is_from_pbs;
    guint next; /* the place of the family's next among all samples, or 0 */
    const Family *family;
} Sample;

/* Some of a family's runs, the latest submission first. */
typedef struct {
    const Sample *runs;
    guint count;
} Runs;

struct Family {
    const char *cluster, *user;
    const char *name;    /* its pattern, if the names differ */
    const char *pattern; /* with * for each number */
    const Sample *latest;
    guint first, count; /* the place of its first among all samples, and how many it has */
    bool is_left;       /* its name has since moved to a size that it had not run on before */
    bool has_sibling;   /* its name also runs on another size */
};

typedef struct {
    GPtrArray *list;
    GArray *samples; /* of all families, in the order in which they were read */
    bool is_cut;     /* the selection has older runs than were read */
    int runs;
    Labels *labels; /* this and `names` own the texts */
    GStringChunk *names;
} Families;

/* A year of a large centre's jobs would be too slow to read for a page. */
enum { FAMILIES_MOST_RUNS = 300000 };

/* Only a replay needs each run's `end`. */
typedef enum { FOR_FINDINGS, FOR_REPLAY } Reach;

bool families_load(Families *families, const Selection *selection, Reach reach, GError **error);
void families_clear(Families *families);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Families, families_clear)

/* Appends a name with * for each of its numbers. */
void family_append_pattern(GString *out, const char *name);

/* Copies a family's runs into `buffer`, a GArray of Sample. Most families are never asked for theirs. */
Runs family_runs(const Families *families, const Family *family, GArray *buffer);

/* The runs of all families, in no order. */
static inline Runs families_runs(const Families *families)
{
    return (Runs){(const Sample *)(const void *)families->samples->data, families->samples->len};
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): `run` is a name that it declares.
#define EACH_RUN(run, of) for (const Sample *run = (of).runs; run < (of).runs + (of).count; run++)

/* Those of the latest submissions, which are all that a habit is judged by. */
Runs runs_of_late(Runs runs);

/* Orders two Samples: the latest submission first, and in an array the last task. */
int sample_compare(const void *left, const void *right);

/* Whether it is salloc's or `srun --pty`'s. */
bool sample_is_shell(const Sample *run);

/* Whether its owner sits at it: a shell, or one of OnDemand's. */
bool sample_is_interactive(const Sample *run);

/* Whether a Job of handlers/schemas/usage.json asks for just what the family's latest run did. */
bool family_expects(const Family *family, const json_t *job);

/* About what a node has for each of its GPUs. */
enum { CPUS_FOR_A_GPU = 16 };

/* Its CPU hours, with each GPU counted as some CPUs, so that savings of all kinds can be ranked. */
double sample_cost(const Sample *run);
