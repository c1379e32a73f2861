/* What Slurm's job states mean. States are kept as Slurm spells them, so a new one loses nothing. */
#pragma once

#include <stdbool.h>

/* The state of a finished run whose source names none. */
#define STATE_ENDED "ENDED"

/* The state of a run that accounting has left RUNNING long after its time limit. */
#define STATE_RUNAWAY "RUNAWAY"

typedef enum { STAGE_PENDING, STAGE_RUNNING, STAGE_FINISHED } Stage;

typedef enum {
    OUTCOME_COMPLETED,
    OUTCOME_FAILED,
    OUTCOME_CANCELLED,
    OUTCOME_TIMED_OUT,
    OUTCOME_OUT_OF_MEMORY,
    OUTCOME_OTHER,
    OUTCOME_CONTINUED, /* the job goes on in another run */
} Outcome;

/* A state that is not listed is over if the run has an End. */
Stage state_stage(const char *state, bool has_end);

Outcome state_outcome(const char *state);

/* The listed state that `code` (such as CD or oom) abbreviates or spells, or NULL. */
const char *state_from_code(const char *code);

/* The listed state that begins with `prefix`, or NULL. */
const char *state_from_prefix(const char *prefix);
