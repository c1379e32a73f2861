/* Adds up a tree as `du -x` does, with several threads, and by owner and Unix group too. */
#pragma once

#include "core/base/error.h"
#include "core/scan/tally.h"

/* So many of the paths that could not be read are named. The rest are only counted. */
enum { SCAN_NAMED_FAILURES = 20 };

/* The callbacks come from any thread, but one at a time. */
typedef struct {
    int threads; /* fewer run if the process may not have that many, or the descriptors for them */
    void (*unreadable)(const char *path, int cause);
    void (*progress)(Footprint so_far);
    gint64 progress_interval_us;
} ScanOptions;

typedef struct {
    Tally *tally;
    Footprint capacity;   /* of the file system, as df gives it; 0 where it states none */
    gint64 unreadable;    /* paths. One that vanished during the walk is not among them */
    gint64 other_devices; /* entries that were left out for being on another file system */
    int threads;          /* that ran */
} Scan;

void scan_clear(Scan *scan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scan, scan_clear)

/* `path` may be a symlink. It is a failure if that directory itself cannot be read, but not one below it. */
bool scan_tree(const char *path, const ScanOptions *options, Scan *scan, GError **error);
