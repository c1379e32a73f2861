/* An SWF trace as a history for the estimator. */
#pragma once

#include "core/wait/job.h"

typedef struct {
    WaitHistory history; /* the records that have a submit time and a wait, in the file's order */
    GArray *numbers;     /* of gint64: each one's job number */
    guint left_out;      /* the other records */
    GArray *jobs;
    GStringChunk *names;
} WaitTrace;

/* Fails with ERROR_INPUT on a faulty line, a job number that comes twice, or no usable record. */
bool wait_trace_read(WaitTrace *trace, const char *path, GError **error);
void wait_trace_clear(WaitTrace *trace);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WaitTrace, wait_trace_clear)
