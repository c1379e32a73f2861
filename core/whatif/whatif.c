#include "core/whatif/whatif.h"

#include "core/whatif/comparison.h"
#include "core/whatif/proposal.h"

typedef struct {
    Extent extent;
    Changes changes;
} Trial;

static void trial_clear(Trial *trial)
{
    extent_clear(&trial->extent);
    json_decref(trial->changes.limits);
    json_decref(trial->changes.gpus);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

static bool trial_open(Trial *trial, const Selection *selection, const WhatIfQuestion *question,
                       GError **error)
{
    if (!selection->scope->admin)
        return fail(error, ERROR_FORBIDDEN, "only admins may ask a what-if, which covers everybody's jobs");
    trial->changes.cpus = question->cpus;
    return (trial->changes.gpus = proposal_read_gpus(question->gpus, error)) &&
           extent_find(&trial->extent, selection, error) &&
           (trial->changes.limits = proposal_read_limits(&trial->extent, question->time_limits, error));
}

static json_t *describe(const Extent *extent, json_t *effect, json_t *replay)
{
    const Period *period = &extent->selection->filter.period;
    return json_pack("{s:o, s:s, s:s, s:O, s:O}", "cluster", json_text(extent->cluster), "from",
                     day_format(period->from).text, "to", day_format(period->to).text, "time_limit", effect,
                     "replay", replay);
}

json_t *whatif_answer(const Selection *selection, const WhatIfQuestion *question, GError **error)
{
    g_auto(Trial) trial = {0};
    if (!trial_open(&trial, selection, question, error))
        return NULL;
    bool replays = question->always_replays || question->cpus || question->gpus || !question->time_limits;
    g_autoptr(json_t) replay = replays ? comparison_make(&trial.extent, &trial.changes, error) : json_null();
    if (!replay)
        return NULL;
    g_autoptr(json_t) effect =
        question->time_limits ? time_limit_effect(&trial.extent, trial.changes.limits, question->users, error)
                              : json_null();
    return effect ? describe(&trial.extent, effect, replay) : NULL;
}

json_t *whatif_list_jobs(const Selection *selection, const WhatIfQuestion *question, Excess excess,
                         Table *table, GError **error)
{
    g_auto(Trial) trial = {0};
    return trial_open(&trial, selection, question, error) &&
                   time_limit_list_jobs(&trial.extent, trial.changes.limits, excess, table, error)
               ? describe(&trial.extent, json_null(), json_null())
               : NULL;
}
