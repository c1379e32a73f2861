/* What the readers of storage reports yield. */
#pragma once

#include "core/base/measure.h"

/* A figure or an instant that the file does not give. */
#define NOT_GIVEN G_GINT64_CONSTANT(-1)

/* The grace is over, and the file does not say since when. */
#define GRACE_OVER G_GINT64_CONSTANT(0)

/* In the order of SQL's storage_kind. */
typedef enum { HOLDER_NONE, HOLDER_PROJECT, HOLDER_FILESET, HOLDER_DIRECTORY, HOLDER_GROUP } HolderKind;

/* A user, a holder, a user's part of a holder or, with neither, the whole file system. */
typedef struct {
    const char *filesystem; /* NULL if the file names none */
    const char *user, *holder;
    HolderKind kind;
    const char
        *share; /* a pool, fileset or folder, where the owner has a row in each and these are to be added */
} Owner;

typedef struct {
    bool is_known;
    Day day;
    gint64 instant; /* NOT_GIVEN without a time of day */
} Moment;

/* In bytes, or in files. */
typedef struct {
    gint64 used, soft, hard, available;
    gint64 grace_until;
    bool incomplete;
    bool limits_unknown; /* else a limit that is not given is none */
} Amount;

#define NO_AMOUNT ((Amount){NOT_GIVEN, NOT_GIVEN, NOT_GIVEN, NOT_GIVEN, NOT_GIVEN, false, false})

/* One row of a file. */
typedef struct {
    Owner owner;
    Moment moment;
    Amount amounts[MEASURES];
    gint64 line;
} Entry;

static inline Entry entry_at(gint64 line)
{
    return (Entry){.amounts = {NO_AMOUNT, NO_AMOUNT}, .line = line};
}

/* One measure of an entry. */
typedef struct {
    Owner owner;
    Moment moment;
    Measure measure;
    Amount amount;
    gint64 line;
} Reading;
