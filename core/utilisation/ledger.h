/* What a cluster, or a set of its nodes, had and used on each of the site's days. */
#pragma once

#include "core/base/zone.h"
#include "core/utilisation/span.h"

typedef enum { CAPACITY, MAINTENANCE, JOBS, RESERVED, MEASURES } Measure;

/* Seconds of a CPU or of a GPU. Each of the first two is followed by its Measures. */
enum {
    OF_CPUS = 0,
    OF_GPUS = MEASURES,
    /* These are parts of the jobs' CPU time. */
    ON_UNKNOWN_NODES = 2 * MEASURES, /* that the inventory lacks */
    ON_UNNAMED_NODES,                /* of runs whose source gave no nodes */
    WITH_UNKNOWN_GPUS,
    AMOUNTS
};

typedef struct {
    double of[AMOUNTS];
} Amounts;

typedef struct {
    Span shown;   /* the period, up to now */
    Span counted; /* the part of it of which the jobs are known; may be empty */
    Day first;
    int count;
    gint64 starts[]; /* of each counted day, and of the one after */
} Days;

/* Free with g_free(). */
Days *days_new(Zone *zone, Span shown, Span counted);

/* Which of them an instant is in. It must be a counted one. */
int days_index(const Days *days, gint64 instant);

/* The counted part of one of them. */
static inline Span days_span(const Days *days, int index)
{
    return span_within((Span){days->starts[index], days->starts[index + 1]}, days->counted);
}

typedef struct {
    gint64 nodes, cpus, gpus;
} Size;

typedef struct {
    const Days *days;
    Span served; /* from its first instant in service to its last; empty if it had none */
    Size size;   /* at that last instant */
    Amounts by_day[];
} Ledger;

/* Free with g_free(). */
Ledger *ledger_new(const Days *days);

/* Adds `rates` for each second of `span` that is counted. */
void ledger_add(Ledger *ledger, Span span, const Amounts *rates);

/* Notes that some nodes were in service. */
void ledger_serve(Ledger *ledger, Span span, Size size);
