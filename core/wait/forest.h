/* Grows trees from the jobs seen so far, on several threads. */
#pragma once

#include "core/wait/tree.h"

/* A job as it arrived, and what has been learnt of it since. */
typedef struct {
    Features features;
    gint64 eligible;
    gint64 start, cancelled; /* 0 until it happens */
    guint twins;             /* pending jobs of its user with the same request, when it arrived */
} Lesson;

typedef struct {
    const Lesson *lessons; /* in order of arrival */
    guint count;
    gint64 now;
    Key seed;
    int threads; /* 0 for one on each core. The trees do not depend on it */
} Schooling;

/* Fills `trees` with `count` new ones. False, with none, if too few of the jobs have started. */
bool forest_grow(const Schooling *schooling, Tree **trees, guint count);
