/* `sacct --json`, and slurmrestd's /slurmdb/jobs, from Slurm 21.08 on. */
#pragma once

#include "core/import/reader.h"

extern const JobFormat SACCT_JSON_FORMAT;
