/* Puts the rows of several files together, and fills in what one of them tells about another. */
#pragma once

#include "core/import/cluster/saved_file.h"

/*
 * Moves the rows that `files` (SavedFiles) have for the snapshot's cluster into it. Fails on rows that
 * contradict each other, and on a tree of accounts that is not whole.
 */
bool assemble_snapshot(GPtrArray *files, Snapshot *snapshot, GError **error);
