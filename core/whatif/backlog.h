/* The waiting jobs of a replay, searched without a walk down the queue. Jobs are known by their index. */
#pragma once

#include "core/whatif/replay.h"

#define BACKLOG_NONE G_MAXUINT32

typedef struct Backlog Backlog;

/* Empty, with a place for each ReplayJob of `jobs`, which must outlive it. */
Backlog *backlog_new(const GArray *jobs);
void backlog_free(Backlog *backlog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Backlog, backlog_free)

void backlog_add(Backlog *backlog, guint32 job);
void backlog_remove(Backlog *backlog, guint32 job);

/* The first to arrive of those that need at most `units` and ask for at most `limit_s`, or BACKLOG_NONE. */
guint32 backlog_first(const Backlog *backlog, gint64 units, gint64 limit_s);
