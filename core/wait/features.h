/* What the trees see of a request at a moment: the same in training and in answering. */
#pragma once

#include "core/wait/outlook.h"

/* A whole number of the 16-byte vectors in which trees are grown. Places that no feature uses are 0. */
enum { FEATURE_ROOM = 128 };

/* Each is one byte on a fixed scale, so that nothing about it is learnt. 0 is unknown. */
typedef struct {
    guint8 values[FEATURE_ROOM];
} Features;

/* `outlook` is that of the request's partition. */
Features features_of(const QueueState *state, const Outlook *outlook, const Ask *ask);
