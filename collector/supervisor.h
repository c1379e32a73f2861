/* Runs work that calls libslurm in a child process, since that library can end or stall its caller. */
#pragma once

#include "collector/watch.h"

/* It ends by telling NOTE_DONE or NOTE_FAILURE. */
typedef void (*Work)(Watch *watch, const void *data);

typedef struct {
    char *cluster; /* NULL if the work did not get so far. The caller frees it */
    gint64 rejects;
    bool blames_database;
} Verdict;

/*
 * Prints what the work tells, and returns when its process is gone. Each party has `deadline_s` for each
 * turn, so work may last as long as it makes progress. Call it before any thread is started.
 */
bool supervise(Work work, const void *data, int deadline_s, Verdict *verdict, GError **error);
