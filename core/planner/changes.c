#include "core/planner/changes.h"

#include <string.h>

#include "core/cluster/hardware.h"
#include "core/cluster/purpose.h"
#include "core/import/run.h"

/* Few jobs can do with less, and the wait of those that can is seldom the trouble. */
#define SHORTEST_LIMIT_S (15 * MINUTE_S)

typedef struct {
    const char *name;
    JobRequest request;
} Change;

static void propose(GArray *changes, const char *name, JobRequest request)
{
    if (request.cpus > 0 && job_request_check(&request, NULL))
        g_array_append_vals(changes, &(Change){name, request}, 1);
}

static void propose_fewer_cpus(GArray *changes, JobRequest request)
{
    gint64 per_task = request.tasks > 1 ? request.cpus / request.tasks : 1;
    for (int halvings = 0; halvings < 2; halvings++) {
        request.cpus = request.cpus / per_task / 2 * per_task;
        request.tasks = request.tasks > 1 ? request.cpus / per_task : request.tasks;
        request.nodes = (request.nodes + 1) / 2;
        propose(changes, "fewer_cpus", request);
    }
}

/* The longest time limit that keeps the request out of a partition for batch jobs now; 0 if none does. */
static gint64 next_lower_limit(const Ranking *ranking)
{
    gint64 longest = 0;
    size_t index;
    const json_t *excluded;
    json_array_foreach(ranking->excluded, index, excluded) {
        const json_t *limit = member(excluded, "limit");
        if (member_is(limit, "resource", "time_s") &&
            partition_purpose(member_text(excluded, "partition")) == PURPOSE_BATCH)
            longest = MAX(longest, member_int(limit, "value", 0));
    }
    return longest;
}

/* A half and a quarter, and whatever opens another partition if it is not far below those. */
static void propose_shorter_times(GArray *changes, JobRequest request, const Ranking *ranking)
{
    gint64 asked = request.time_limit_s, opening = next_lower_limit(ranking);
    gint64 half = asked == NO_TIME_LIMIT ? 0 : asked / 2 / MINUTE_S * MINUTE_S;
    gint64 quarter = half / 2 / MINUTE_S * MINUTE_S, last = asked;
    opening = opening >= quarter / 2 || !json_array_size(ranking->rows) ? opening : 0;
    const gint64 times[] = {MAX(opening, half), CLAMP(opening, quarter, half), MIN(opening, quarter)};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        request.time_limit_s = times[i];
        if (times[i] < last && times[i] >= SHORTEST_LIMIT_S)
            propose(changes, "shorter_time", request);
        last = times[i];
    }
}

/* Another type is often in another partition. */
static void propose_other_gpus(GArray *changes, const JobRequest *request, const json_t *types)
{
    JobRequest other = *request;
    other.gpus /= 2;
    if (other.gpus)
        propose(changes, "fewer_gpus", other);
    other = *request;
    other.partition = NULL;
    for (size_t i = 0; i < json_array_size(types) && json_array_size(types) > 1; i++) {
        const char *type = json_string_value(json_array_get(types, i));
        g_strlcpy(other.gpu_type, type, sizeof other.gpu_type);
        if (strcmp(type, request->gpu_type) != 0)
            propose(changes, hardware_is_slice(type) ? "gpu_slice" : "other_gpu", other);
    }
}

/* A job with no GPU is not to be led there. */
static bool takes_gpu_nodes(const Ranking *ranking)
{
    return member_lists(ranking_best(ranking), "caveats", "gpu_nodes");
}

json_t *changes_list(Planner *planner, const JobRequest *request, const Ranking *ranking,
                     const json_t *choices, GError **error)
{
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
    propose_fewer_cpus(changes, *request);
    propose_shorter_times(changes, *request, ranking);
    if (request->gpus)
        propose_other_gpus(changes, request, member(choices, "gpu_types"));
    JobRequest spread = *request;
    spread.nodes = 0;
    if (request->nodes && request->cpus > 1 && request->tasks != 1 && request->gpus != 1)
        propose(changes, "any_nodes", spread);

    static const char *const FROM_BEST[] = {"cluster", "partition", "median_s", "p90_s", "basis", NULL};
    g_autoptr(json_t) list = json_array();
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        g_auto(Ranking) changed = {0};
        if (!planner_rank(planner, &change->request, &changed, error))
            return NULL;
        if (!ranking_best(&changed) || (takes_gpu_nodes(&changed) && !takes_gpu_nodes(ranking)))
            continue;
        json_t *row = json_pack("{s:s, s:o}", "change", change->name, "request",
                                job_request_describe(&change->request));
        members_copy(row, ranking_best(&changed), FROM_BEST);
        json_array_append_new(list, row);
    }
    return g_steal_pointer(&list);
}
