/* Steps that did not follow their run, kept in a temporary file until all the runs are stored. */
#pragma once

#include "core/import/run.h"

typedef struct StepSpool StepSpool;
typedef bool (*StepSink)(void *data, const Run *step, GError **error);

StepSpool *step_spool_new(void);
void step_spool_free(StepSpool *spool);

/* `cluster` is kept as a pointer, so it must last until the replay. */
bool step_spool_put(StepSpool *spool, const Run *step, const char *cluster, GError **error);

bool step_spool_replay(StepSpool *spool, StepSink sink, void *data, GError **error);
