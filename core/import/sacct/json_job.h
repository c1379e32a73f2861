/* One job of sacct's JSON, in the shape of any release. */
#pragma once

#include "core/base/json.h"
#include "core/import/run.h"

/* Fills and completes `run`, whose text points into `job` and `strings`. Fails with ERROR_INPUT. */
bool sacct_json_job(const json_t *job, Run *run, GStringChunk *strings, GError **error);
