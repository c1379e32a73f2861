/* One of slurmdbd's job records, with its steps, as a run. */
#pragma once

#include "collector/session.h"
#include "core/import/run.h"

/* Completes `run`, whose text lives in the record, the session or `strings`. Fails with ERROR_INPUT. */
bool job_record_read(Session *session, const slurmdb_job_rec_t *job, Run *run, GStringChunk *strings,
                     GError **error);

static inline bool job_record_is_task(const slurmdb_job_rec_t *job)
{
    return job->array_job_id && job->array_task_id != NO_VAL;
}
