#include "core/import/state.h"

#include <glib.h>
#include <string.h>

typedef struct {
    const char *name;
    const char *code;
    Stage stage;
    Outcome outcome;
} State;

/* From JOB STATE CODES in squeue(1), the commonest first. */
static const State STATES[] = {
    {"COMPLETED", "CD", STAGE_FINISHED, OUTCOME_COMPLETED},
    {"FAILED", "F", STAGE_FINISHED, OUTCOME_FAILED},
    {"CANCELLED", "CA", STAGE_FINISHED, OUTCOME_CANCELLED},
    {"TIMEOUT", "TO", STAGE_FINISHED, OUTCOME_TIMED_OUT},
    {"OUT_OF_MEMORY", "OOM", STAGE_FINISHED, OUTCOME_OUT_OF_MEMORY},
    {"NODE_FAIL", "NF", STAGE_FINISHED, OUTCOME_OTHER},
    {"PREEMPTED", "PR", STAGE_FINISHED, OUTCOME_OTHER},
    {"BOOT_FAIL", "BF", STAGE_FINISHED, OUTCOME_OTHER},
    {"DEADLINE", "DL", STAGE_FINISHED, OUTCOME_OTHER},
    {STATE_ENDED, STATE_ENDED, STAGE_FINISHED, OUTCOME_OTHER},
    {"REQUEUED", "RQ", STAGE_FINISHED, OUTCOME_CONTINUED},
    {"RESIZING", "RS", STAGE_FINISHED, OUTCOME_CONTINUED},
    {"REVOKED", "RV", STAGE_FINISHED, OUTCOME_CONTINUED},
    {"RUNNING", "R", STAGE_RUNNING, OUTCOME_OTHER},
    {"SUSPENDED", "S", STAGE_RUNNING, OUTCOME_OTHER},
    {STATE_RUNAWAY, STATE_RUNAWAY, STAGE_RUNNING, OUTCOME_OTHER},
    {"PENDING", "PD", STAGE_PENDING, OUTCOME_OTHER},
};

static const State *find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(STATES); i++)
        if (strcmp(name, STATES[i].name) == 0)
            return &STATES[i];
    return NULL;
}

Stage state_stage(const char *state, bool has_end)
{
    const State *known = find(state);
    return known ? known->stage : has_end ? STAGE_FINISHED : STAGE_RUNNING;
}

Outcome state_outcome(const char *state)
{
    const State *known = find(state);
    return known ? known->outcome : OUTCOME_OTHER;
}

const char *state_from_code(const char *code)
{
    for (size_t i = 0; i < G_N_ELEMENTS(STATES); i++)
        if (g_ascii_strcasecmp(code, STATES[i].name) == 0 || g_ascii_strcasecmp(code, STATES[i].code) == 0)
            return STATES[i].name;
    return NULL;
}

const char *state_from_prefix(const char *prefix)
{
    for (size_t i = 0; i < G_N_ELEMENTS(STATES); i++)
        if (g_ascii_strncasecmp(prefix, STATES[i].name, strlen(prefix)) == 0)
            return STATES[i].name;
    return NULL;
}
