/*
 * The readers of a snapshot's parts. They spell each value as Slurm's commands print it, so that saved output
 * gives the same rows. Each may use what those above it have left in the session.
 */
#pragma once

#include "collector/session.h"
#include "core/cluster/snapshot.h"

/* Associations and coordinators. It fails first if Slurm hides anything from this account. */
bool parts_read_accounts(Session *session, Snapshot *snapshot, GError **error);

bool parts_read_qos(Session *session, Snapshot *snapshot, GError **error);

/* The configuration and the partitions. */
bool parts_read_setup(Session *session, Snapshot *snapshot, GError **error);

/* The nodes and their states. */
bool parts_read_nodes(Session *session, Snapshot *snapshot, GError **error);

bool parts_read_reservations(Session *session, Snapshot *snapshot, GError **error);
bool parts_read_queue(Session *session, Snapshot *snapshot, GError **error);
bool parts_read_priorities(Session *session, Snapshot *snapshot, GError **error);
bool parts_read_fair_shares(Session *session, Snapshot *snapshot, GError **error);

/* These read what slurmdbd has of a time, both ends included. */
bool parts_read_past_reservations(Session *session, gint64 from, gint64 to, Snapshot *snapshot,
                                  GError **error);
bool parts_read_node_events(Session *session, gint64 from, gint64 to, Snapshot *snapshot, GError **error);

/* When the cluster first told slurmdbd of its size, as far as that is not purged; else now. */
bool parts_find_first_event(Session *session, gint64 *time, GError **error);
