/* A series made fit to learn a pace from: its spikes taken out, and its purges marked. */
#pragma once

#include "core/storage/series.h"

/* What has happened this often will happen again. */
enum { HABIT = 3 };

typedef struct {
    Day day;
    double used;
    double shift; /* a move since the sample before that is not growth: negative for a purge, mostly 0 */
} Sample;

typedef struct {
    Sample *samples;
    size_t count;
    Day interval; /* of peaks: the usual days from one to the next */
    double surge; /* a rise in the last days that may be a spike, or may stay. Its days have no samples */
} History;

/* Whether there are snapshots enough, over days enough, to tell a pace. */
bool history_is_enough(const Point *points, size_t count);

/* The series must have enough history. Its shifts then leave at least one step to measure a pace on. */
History history_of(const Series *series);

/* Where purges are routine, the level just before each; else it has no samples. */
History history_peaks(const History *history);

void history_clear(History *history);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(History, history_clear)
