/* The threads of a scan, and what they share. */
#pragma once

#include "core/scan/folder.h"
#include "core/scan/inode_set.h"
#include "core/scan/scan.h"

typedef struct {
    const ScanOptions *options;
    int top; /* a descriptor */
    dev_t device;
    SharedInodes *linked; /* the files with several names that have been counted */
    GAsyncQueue *offers;  /* tasks for whichever thread has none */

    GMutex lock; /* over the rest, and the callbacks */
    GCond finished;
    int unfinished; /* offers that wait, or whose taker is still at work */
    Footprint so_far;
    Scan *scan;
} Walk;

/* Starts the walk at `folder`, which is already counted. */
void walk_begin(Walk *walk, Folder *folder);

/* A thread's function, which takes the Walk. By the time it returns, its counts are in the scan. */
void *walk_work(void *data);

/* Makes one thread return. Only for when nothing is unfinished. */
void walk_dismiss(Walk *walk);
