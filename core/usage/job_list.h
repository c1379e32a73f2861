/* A page of the selection's jobs. */
#pragma once

#include "core/base/table.h"
#include "core/usage/selection.h"

/* An answer is held in memory, at about two kilobytes a row. */
enum { JOB_LIST_LIMIT = 100000 };

/* Each text may be NULL. */
typedef struct {
    const char *states; /* comma-separated names or codes */
    const char *name;   /* a part of it, in any letter case */
    const char *id;
    gint64 array; /* its tasks, one by one; 0 for any job */
    const char *submit;
    bool unfold;       /* a row for each task */
    const char *sort;  /* one of JOB_SORTS */
    const char *after; /* the "next" of the page before */
    gint64 limit;      /* 0 for all, which fails past JOB_LIST_LIMIT */
} JobQuestion;

/* The columns to sort by, each also with a `-` for largest first. NULL-terminated. */
extern const char *const JOB_SORTS[];

bool job_list_tabulate(const Selection *selection, const JobQuestion *question, Table *table, GError **error);
