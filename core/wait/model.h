/* What has been learnt from a history: the trees, and their calibration. Threads may share one. */
#pragma once

#include "core/wait/calibration.h"
#include "core/wait/tree.h"

typedef struct WaitModel WaitModel;

void wait_model_free(WaitModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WaitModel, wait_model_free)

GBytes *wait_model_freeze(const WaitModel *model);

/* Fails with ERROR_INPUT on bytes that are damaged or of another version. */
WaitModel *wait_model_load(GBytes *bytes, GError **error);

/* False if there was too little history, so that its estimates are from recent waits. */
bool wait_model_is_trained(const WaitModel *model);

/* The rest is for this folder. */

/* Enough leaves to read a 0.9 quantile from. An answer's cost grows with them. */
enum { MODEL_TREES = 96 };

struct WaitModel {
    GArray *trees; /* oldest first */
    Calibration calibration;
};

WaitModel *model_new(void);

/* Takes over new trees, in place of the oldest. The newer a tree, the more its vote counts. */
void model_renew(WaitModel *model, Tree **trees, guint count);

/* For a trained model. `band` is that of its calibration, and may be NULL. */
WaitEstimate model_estimate(const WaitModel *model, const Features *features, int *band);

/* What stands in for a model: the last waits of the jobs most like this one. */
WaitEstimate model_fallback(const QueueState *state, const Ask *ask);
