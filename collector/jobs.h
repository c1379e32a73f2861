/* Asks slurmdbd for job records, and holds them until they are stored. */
#pragma once

#include "collector/session.h"
#include "core/import/loader.h"

typedef struct Jobs Jobs;

/* For the jobs that ended in a time, both ends included. */
Jobs *jobs_new(Session *session, gint64 from, gint64 to);
void jobs_free(Jobs *jobs);

/* Adds those that have not ended, eligible or not. They come without steps. */
bool jobs_fetch_unfinished(Jobs *jobs, GError **error);

/* Has jobs_fetch_ended() ask for a job by its id, if no answer has it. `task` is negative outside an array.
 */
void jobs_expect(Jobs *jobs, gint64 number, gint64 task);

/* Adds those that ended in the time, with all their steps. */
bool jobs_fetch_ended(Jobs *jobs, GError **error);

/* The first and the last end in the time; 0 if no job ended in it. */
gint64 jobs_first_end(const Jobs *jobs);
gint64 jobs_last_end(const Jobs *jobs);

/* A record that makes no run is told to the supervisor, and counted in `rejects`. */
bool jobs_load(const Jobs *jobs, Loader *loader, gint64 *rejects, GError **error);
